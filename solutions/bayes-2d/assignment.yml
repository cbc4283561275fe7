languages: [es, en]
written:
  closest: 4
