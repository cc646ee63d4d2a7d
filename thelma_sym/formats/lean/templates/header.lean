/-!
A proof written by thelma_sym. It needs nothing but Lean 4: run `lean` on this file, and silence means that it holds.

To see what is proved, read the definitions up to the line "The proof", and the last theorem. Lean's kernel checks all
that lies between, so none of that has to be trusted.
-/

set_option maxRecDepth 1000000
set_option maxHeartbeats 0
set_option linter.unusedVariables false

noncomputable section
