-- The proof.

/-- Whether a test holds at the `2 ^ count` rows that follow these leading digits. -/
def everyRow (test : Nat → Bool) : Nat → Nat → Bool
  | 0, leading => test leading
  | count + 1, leading => everyRow test count (2 * leading) && everyRow test count (2 * leading + 1)

theorem everyRow_sound {test : Nat → Bool} {k : Nat} : ∀ count, everyRow test count (k / 2 ^ count) → test k
  | 0, holds => by simpa [everyRow] using holds
  | count + 1, holds => by
    rw [Nat.pow_succ, ← Nat.div_div_eq_div_mul, everyRow, Bool.and_eq_true] at holds
    have halves : k / 2 ^ count = 2 * (k / 2 ^ count / 2) ∨ k / 2 ^ count = 2 * (k / 2 ^ count / 2) + 1 := by omega
    apply everyRow_sound count
    rcases halves with half | half <;> rw [half]
    · exact holds.1
    · exact holds.2

def everyPoint (test : Point → Bool) : Bool := everyRow (fun k => !defined (point k) || test (point k)) n 0

theorem everyPoint_sound {test : Point → Bool} (holds : everyPoint test) (x : Point) (known : defined x) : test x := by
  rw [everyPoint, ← Nat.div_eq_of_lt (row_lt x)] at holds
  simpa [point_row, known] using everyRow_sound n holds

/-- A table has a binary digit for each point, with row 0 leftmost. -/
def size : Nat := 2 ^ n

def place (x : Point) : Nat := 2 ^ n - (row x + 1)

def HasPlace (_ : Point) : Prop := True

theorem hasPlace {x : Point} (_ : defined x) : HasPlace x := trivial

theorem place_lt {x : Point} (_ : HasPlace x) : place x < size := by
  have := row_lt x; rw [place, size]; omega

/-- The places below `2 ^ count` whose binary digit `j` is 0. -/
def stripes (j : Nat) : Nat → Nat
  | 0 => 1
  | count + 1 => bif count == j then stripes j count else stripes j count ||| stripes j count <<< 2 ^ count

theorem stripes_spec (j count : Nat) : ∀ k, (stripes j count).testBit k ↔ k < 2 ^ count ∧ k.testBit j = false := by
  induction count with
  | zero => intro k; simp +contextual [stripes, Nat.testBit_one_eq_true_iff_self_eq_zero]
  | succ count ih =>
    intro k
    have double := Nat.pow_succ 2 count
    have upper (high : 2 ^ count ≤ k) (small : k - 2 ^ count < 2 ^ count) :
        k.testBit j = (count == j || (k - 2 ^ count).testBit j) := by
      have digits := Nat.two_pow_add_eq_or_of_lt small 1
      rw [Nat.mul_one, Nat.add_sub_cancel' high] at digits
      conv => lhs; rw [digits, Nat.testBit_or, Nat.testBit_two_pow]
      grind
    cases same : count == j <;> simp only [stripes, same, cond_true, cond_false, Nat.testBit_or, Nat.testBit_shiftLeft,
      Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, ih] at upper ⊢ <;> grind

def column (i : Fin n) : Nat := stripes (n - 1 - i) n

theorem column_spec (i : Fin n) (x : Point) (known : HasPlace x) : (column i).testBit (place x) = x i := by
  have digit : (row x).testBit (n - 1 - i) = x i := congrFun (point_row x) i
  have inside : n - 1 - i.val < n := by omega
  rw [Bool.eq_iff_iff, column, stripes_spec, ← size, and_iff_right (place_lt known), place,
    Nat.testBit_two_pow_sub_succ (row_lt x), digit]
  simp [inside]

theorem entry_spec (vector : Nat) (x : Point) : vector.testBit (place x) = entry vector x := by
  rw [place, entry, Nat.sub_sub, Nat.add_comm]
