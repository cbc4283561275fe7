languages: [es, en]
written:
  role_of_c: 3
  tuning: 3
