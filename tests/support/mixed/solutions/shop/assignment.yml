data: [sales.csv]
