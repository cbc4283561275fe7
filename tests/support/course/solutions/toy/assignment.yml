languages: [es, en]
written:
  why: 1
