languages: [es, en]
written:
  depth: 3
  importances: 3
