languages: [es, en]
data: [breast_cancer_conNulos.csv]
written:
  leakage: 2
  components: 4
