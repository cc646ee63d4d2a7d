/-- The number of inputs. -/
def n : Nat := $n

/-- A point gives each input the value `false` or `true`, which stand for 0 and 1. -/
abbrev Point := Fin n → Bool

/-- The sum of `g i` over all inputs `i`. -/
def sum (g : Fin n → Int) : Int := ((List.finRange n).map g).sum

/-- The point with these binary digits, the first input leftmost. -/
def point (digits : Nat) : Point := fun i => digits.testBit (n - 1 - i)

/-- The number with these binary digits, the most significant first. -/
def number (digits : List Bool) : Nat := digits.foldl (fun high digit => 2 * high + digit.toNat) 0

/-- The row of a point in a truth table. -/
def row (x : Point) : Nat := number ((List.finRange n).map x)

/-- The entry for a point in a truth vector, which is written in binary with row 0 leftmost. -/
def entry (vector : Nat) (x : Point) : Bool := vector.testBit (2 ^ n - 1 - row x)

/-- The same for a truth vector of some arguments. -/
def lookUp (vector : Nat) (arguments : List Bool) : Bool :=
  vector.testBit (2 ^ arguments.length - 1 - number arguments)

/-- Whether the weights of the true arguments add up to the threshold or more. -/
def atLeast (threshold : Int) (arguments : List (Int × Bool)) : Bool :=
  threshold ≤ (arguments.map fun (weight, argument) => if argument then weight else 0).sum

$function

-- The proof.

theorem number_spec (digits : List Bool) :
    number digits.reverse < 2 ^ digits.length ∧ ∀ i, (number digits.reverse).testBit i = digits.getD i false := by
  induction digits with
  | nil => simp [number]
  | cons digit rest ih =>
    have step : number (digit :: rest).reverse = 2 * number rest.reverse + digit.toNat := by simp [number]
    have small := digit.toNat_le
    rw [step]
    refine ⟨by simp only [List.length_cons]; omega, fun i => ?_⟩
    cases i with
    | zero => cases digit <;> simp <;> omega
    | succ i =>
      have half : (2 * number rest.reverse + digit.toNat) / 2 = number rest.reverse := by omega
      simp [Nat.testBit_succ, half, ih.2 i]

theorem row_lt (x : Point) : row x < 2 ^ n := by
  simpa [row] using (number_spec ((List.finRange n).map x).reverse).1

theorem point_row (x : Point) : point (row x) = x := by
  funext i
  have digit := (number_spec ((List.finRange n).map x).reverse).2 (n - 1 - i)
  have inside : n - 1 - i.val < n := by omega
  have back : n - 1 - (n - 1 - i.val) = i.val := by omega
  simpa [point, row, inside, back] using digit

