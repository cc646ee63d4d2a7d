/* The peer of bench_c.py: threshold identification as the textbooks have it, on lp_solve 5.5.
 *
 * Test unateness and negate the negative variables. Then minimize the sum of integer weights, with w.x >= T at each
 * minimal true point and w.x <= T - 1 at each maximal false point.
 */
#include <lpsolve/lp_lib.h>

enum { MAX_INPUTS = 30, NOT_THRESHOLD = -1 };

/* The mask of the variables that only lower the function, or NOT_THRESHOLD if some variable does both. */
static long negative_variables(const unsigned char *values, int n) {
    long mask = 0, size = 1L << n;
    for (int i = 0; i < n; i++) {
        long stride = 1L << i;
        int up = 0, down = 0;
        for (long block = 0; block < size; block += 2 * stride) {
            for (long low = block; low < block + stride; low++) {
                up |= values[low] < values[low + stride];
                down |= values[low] > values[low + stride];
            }
        }
        if (up && down) return NOT_THRESHOLD;
        mask |= down * stride;
    }
    return mask;
}

/* Whether a point of the positive function is a minimal true or a maximal false one. */
static int is_on_border(const unsigned char *values, int n, long negative, long point) {
    int value = values[point ^ negative];
    for (long movable = value ? point : ~point & ((1L << n) - 1); movable; movable &= movable - 1) {
        if (values[point ^ (movable & -movable) ^ negative] == value) return 0;
    }
    return 1;
}

/* The least sum of |w| for a table of 0 and 1, or NOT_THRESHOLD. */
long least_sum(const unsigned char *values, int n) {
    long negative = negative_variables(values, n);
    if (negative == NOT_THRESHOLD) return NOT_THRESHOLD;

    int threshold = n + 1; /* lp_solve counts columns from 1 */
    REAL coefficients[MAX_INPUTS + 2] = {0};
    lprec *program = make_lp(0, threshold);
    set_verbose(program, NEUTRAL);
    for (int column = 1; column <= threshold; column++) {
        coefficients[column] = column != threshold;
        set_int(program, column, TRUE);
    }
    set_obj_fn(program, coefficients);

    coefficients[threshold] = -1;
    set_add_rowmode(program, TRUE);
    for (long point = 0; point < 1L << n; point++) {
        if (!is_on_border(values, n, negative, point)) continue;
        for (int i = 0; i < n; i++) coefficients[1 + i] = (point >> i) & 1;
        if (values[point ^ negative]) add_constraint(program, coefficients, GE, 0);
        else add_constraint(program, coefficients, LE, -1);
    }
    set_add_rowmode(program, FALSE);

    long answer = solve(program) == OPTIMAL ? (long)(get_objective(program) + 0.5) : NOT_THRESHOLD;
    delete_lp(program);
    return answer;
}
