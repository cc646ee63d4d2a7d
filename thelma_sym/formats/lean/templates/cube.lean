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

