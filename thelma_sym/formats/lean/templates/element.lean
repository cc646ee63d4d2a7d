-- The proof.

def Table.element (w : Fin n → Int) (T : Int) : Table fun x => decide (T ≤ dot w x) :=
  (Table.linear T (Tables.map w Table.input (List.finRange n))).congr fun x => by
    simp only [atLeast, dot, sum, List.map_map]; rfl

theorem realizes_of {w : Fin n → Int} {T : Int} (holds : (defined_table.and (f_table.xor (Table.element w T))).bits = 0) :
    Realizes w T := fun x known => by simp [(Table.element w T).agrees holds x known]
