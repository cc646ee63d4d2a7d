import thelma_sym as ts

VALUES = [ts.banzhaf("2*a + b + c >= 3", digits=3)["a"]]
