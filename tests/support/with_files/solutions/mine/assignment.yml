languages: [es, en]
data: []
written:
  outliers: 2
