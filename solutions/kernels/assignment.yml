languages: [es, en]
written:
  nested: 2
  extrapolation: 4
