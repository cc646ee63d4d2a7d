-- The proof.

def everyPoint (test : Point → Bool) : Bool := (truePoints ++ falsePoints).all fun k => test (point k)

theorem everyPoint_sound {test : Point → Bool} (holds : everyPoint test) (x : Point) (known : defined x) : test x := by
  have listed : row x ∈ truePoints ++ falsePoints := List.contains_iff_mem.mp known
  simpa [point_row] using List.all_eq_true.mp holds _ listed

