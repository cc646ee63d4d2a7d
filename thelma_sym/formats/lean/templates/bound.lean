-- The proof.

/-- A tree that closes is a lower bound on the cost of weights that meet the conditions of the links. -/
theorem Tree.bound {tree : Tree} {links : List Link} {lower : Int}
    (closes : lower ≤ 0 ∨ tree.closes (outOfReach (lower - 1)) (links.map Link.inequality))
    {w : Fin n → Int} {T : Int} (realizes : Realizes w T)
    (linked : ∀ l ∈ links, weight w l.second ≤ weight w l.first + l.spread) : lower ≤ cost w T := by
  refine Int.not_lt.mp fun cheap => closes.elim (by have := cost_nonneg w T; omega) ?_
  refine tree.refute realizes (outOfReach_sound (by omega)) _ (List.forall_mem_map.mpr fun l member => ?_)
  have := linked l member
  rw [Link.value_eq]; omega

def links : List Link := $links

$nodes

theorem linked_bound {w : Fin n → Int} {T : Int} : Realizes w T →
    (∀ l ∈ links, weight w l.second ≤ weight w l.first + l.spread) → $lower ≤ cost w T :=
  Tree.bound (tree := node0) (by decide +kernel)
