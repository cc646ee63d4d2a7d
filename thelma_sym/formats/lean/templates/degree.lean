-- The proof.

theorem degreeAtMost_of {k : Nat} {p : Polynomial}
    (holds : p.all fun term => term.2.length ≤ k && term.2.isSublist (List.finRange n)) : DegreeAtMost k p :=
  fun term member => by simpa [List.isSublist_iff_sublist] using List.all_eq_true.mp holds term member

def Table.reaches (p : Polynomial) (least : Int) : Table fun x => decide (least ≤ valueAt p x) :=
  (Table.linear least (Tables.map (·.1) (fun term => Table.all Table.input term.2) p)).congr fun x => by
    simp only [atLeast, valueAt, List.map_map]; rfl

theorem signRepresents_of {p : Polynomial}
    (holds : ∀ least ∈ [0, 1], (defined_table.and (f_table.xor (Table.reaches p least))).bits = 0) :
    SignRepresents p := fun x known => by
  have zero := (Table.reaches p 0).agrees (holds 0 (by simp)) x known
  have one := (Table.reaches p 1).agrees (holds 1 (by simp)) x known
  grind

def witness : Polynomial := $polynomial

/-- The threshold degree is $lower. -/
theorem threshold_degree :
    (∃ p : Polynomial, DegreeAtMost $lower p ∧ SignRepresents p) ∧
    ∀ k < $lower, ∀ p : Polynomial, DegreeAtMost k p → ¬ SignRepresents p :=
  ⟨⟨witness, degreeAtMost_of (by decide +kernel), signRepresents_of (by decide +kernel)⟩, degree_bound⟩
