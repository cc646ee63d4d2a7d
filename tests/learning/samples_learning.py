import thelma_sym as ts

VALUES = [ts.perceptron([(0, 1), (1.5, 4), (0.5, 2)], [1, 1, 0]).obstruction, ts.perceptron("a & b", strict=True)]
