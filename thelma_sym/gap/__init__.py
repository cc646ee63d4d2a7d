"""The GAP package Thelma under its own names, with its numbering, its answers and its text.

>>> from thelma_sym.gap import *
>>> BooleanFunctionBySTE(LogicFunction(3, 2, [1, 1, 0, 0, 1, 0, 0, 0]))
< threshold element with weight vector [ -1, -4, -2 ] and threshold -2 >

This package converts, calls the library and prints. The library takes its objects, and it takes the library's.
The types of its plain results, ``List``, ``FFE`` and ``Fail``, are not Thelma's names, so ``import *`` leaves them out.
"""

from thelma_sym.gap.fields import FFE as FFE
from thelma_sym.gap.fields import GF, One, Z, Zero
from thelma_sym.gap.functions import (
    CharacteristicVectorOfFunction,
    InfluenceOfVariable,
    IsCharacteristicVectorOfSTE,
    IsUnateBooleanFunction,
    IsUnateInVariable,
    PolynomialToBooleanFunction,
    SelfDualExtensionOfBooleanFunction,
    SplitBooleanFunction,
)
from thelma_sym.gap.interpreter.session import Difference, Session
from thelma_sym.gap.kernels import (
    IsInverseInKernel,
    IsKernelContainingPrecedingVectors,
    IsRKernelBiggerOfCombSum,
    KernelOfBooleanFunction,
    ReducedKernelOfBooleanFunction,
)
from thelma_sym.gap.multivalued import (
    IsMVThresholdElement,
    MVBooleanFunctionBySTE,
    MVThresholdElement,
    OutputOfMVThresholdElement,
    StructureOfMVThresholdElement,
)
from thelma_sym.gap.objects import (
    IsLogicFunction,
    IsNeuralNetwork,
    IsThresholdElement,
    LogicFunction,
    NeuralNetwork,
    OutputOfNeuralNetwork,
    OutputOfThresholdElement,
    RandomThresholdElement,
    StructureOfThresholdElement,
    ThresholdElement,
)
from thelma_sym.gap.output import Display, Print, to_gap
from thelma_sym.gap.polynomials import Indeterminate
from thelma_sym.gap.realization import (
    BooleanFunctionByNeuralNetwork,
    BooleanFunctionByNeuralNetworkDASG,
    BooleanFunctionBySTE,
    PDBooleanFunctionBySTE,
)
from thelma_sym.gap.state import reset_random
from thelma_sym.gap.training import (
    STESynthesis,
    ThresholdElementBatchTraining,
    ThresholdElementTraining,
    Winnow2Algorithm,
    WinnowAlgorithm,
)
from thelma_sym.gap.values import Fail as Fail
from thelma_sym.gap.values import List as List
from thelma_sym.gap.values import fail, false, true

__all__ = [
    "GF",
    "BooleanFunctionByNeuralNetwork",
    "BooleanFunctionByNeuralNetworkDASG",
    "BooleanFunctionBySTE",
    "CharacteristicVectorOfFunction",
    "Difference",
    "Display",
    "Indeterminate",
    "InfluenceOfVariable",
    "IsCharacteristicVectorOfSTE",
    "IsInverseInKernel",
    "IsKernelContainingPrecedingVectors",
    "IsLogicFunction",
    "IsMVThresholdElement",
    "IsNeuralNetwork",
    "IsRKernelBiggerOfCombSum",
    "IsThresholdElement",
    "IsUnateBooleanFunction",
    "IsUnateInVariable",
    "KernelOfBooleanFunction",
    "LogicFunction",
    "MVBooleanFunctionBySTE",
    "MVThresholdElement",
    "NeuralNetwork",
    "One",
    "OutputOfMVThresholdElement",
    "OutputOfNeuralNetwork",
    "OutputOfThresholdElement",
    "PDBooleanFunctionBySTE",
    "PolynomialToBooleanFunction",
    "Print",
    "RandomThresholdElement",
    "ReducedKernelOfBooleanFunction",
    "STESynthesis",
    "SelfDualExtensionOfBooleanFunction",
    "Session",
    "SplitBooleanFunction",
    "StructureOfMVThresholdElement",
    "StructureOfThresholdElement",
    "ThresholdElement",
    "ThresholdElementBatchTraining",
    "ThresholdElementTraining",
    "Winnow2Algorithm",
    "WinnowAlgorithm",
    "Z",
    "Zero",
    "fail",
    "false",
    "reset_random",
    "to_gap",
    "true",
]
