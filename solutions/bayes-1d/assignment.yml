languages: [es, en]
written:
  sample_size: 3
  repeatability: 2
