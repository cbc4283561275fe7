languages: [es, en]
data: [pumps.csv]
hidden_data: [pumps_test.csv]
