-- The proof.

theorem witness_realizes : Realizes (vector $weights) ($threshold) := realizes_of (by decide +kernel)
