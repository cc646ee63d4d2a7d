-- The proof.

def everyPoint (test : Point → Bool) : Bool := (truePoints ++ falsePoints).all fun k => test (point k)

theorem everyPoint_sound {test : Point → Bool} (holds : everyPoint test) (x : Point) (known : defined x) : test x := by
  have listed : row x ∈ truePoints ++ falsePoints := List.contains_iff_mem.mp known
  simpa [point_row] using List.all_eq_true.mp holds _ listed

/-- A table has a binary digit for each listed point. -/
def size : Nat := (truePoints ++ falsePoints).length

def place (x : Point) : Nat := (truePoints ++ falsePoints).idxOf (row x)

def HasPlace (x : Point) : Prop := row x ∈ truePoints ++ falsePoints

theorem hasPlace {x : Point} (known : defined x) : HasPlace x := List.contains_iff_mem.mp known

theorem place_lt {x : Point} (listed : HasPlace x) : place x < size := List.idxOf_lt_length_of_mem listed

def column (i : Fin n) : Nat := number ((truePoints ++ falsePoints).map fun k => point k i).reverse

theorem column_spec (i : Fin n) (x : Point) (listed : HasPlace x) : (column i).testBit (place x) = x i := by
  have inside : place x < (truePoints ++ falsePoints).length := place_lt listed
  rw [column, (number_spec _).2, List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_eq_getElem inside]
  simp only [place, List.getElem_idxOf, Option.map_some, Option.getD_some, point_row]

theorem listed_spec (x : Point) (listed : HasPlace x) : (2 ^ size - 1).testBit (place x) = defined x := by
  rw [Nat.testBit_two_pow_sub_one, decide_eq_true (place_lt listed)]
  exact (List.contains_iff_mem.mpr listed).symm

theorem true_spec (x : Point) (_ : HasPlace x) : (2 ^ truePoints.length - 1).testBit (place x) = f x := by
  rw [Nat.testBit_two_pow_sub_one, Bool.eq_iff_iff, decide_eq_true_eq, f, List.contains_iff_mem, place, List.idxOf_append]
  split <;> simp [*, List.idxOf_lt_length_iff]
