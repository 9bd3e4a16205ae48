// The strict maths agree with the C library's, and the random generator is plain data.
#include "support.h"

static SstFixed fixed(double number) {
    return (SstFixed)ldexp(number, 32);
}

// The float and the fixed-point forms of one function.
static void agree(float single, SstFixed fixed_point, double wanted) {
    NEAR(single, wanted, 1e-6);
    NEAR(ldexp((double)fixed_point, -32), wanted, 1e-8);
}

static void same(SstVec3 vector, double x, double y, double z) {
    NEAR(fabs(vector.x - x) + fabs(vector.y - y) + fabs(vector.z - z), 0, 1e-5);
}

static void elementary_functions_are_accurate(void) {
    const float x = 0.25f;
    const SstFixed f = fixed(x);
    agree(sst_sin(x), sst_fixed_sin(f), sin(x));
    agree(sst_cos(x), sst_fixed_cos(f), cos(x));
    agree(sst_tan(x), sst_fixed_tan(f), tan(x));
    agree(sst_asin(x), sst_fixed_asin(f), asin(x));
    agree(sst_acos(x), sst_fixed_acos(f), acos(x));
    agree(sst_atan2(x, -1), sst_fixed_atan2(f, fixed(-1)), atan2(x, -1));
    agree(sst_exp(x), sst_fixed_exp(f), exp(x));
    agree(sst_ln(x), sst_fixed_ln(f), log(x));
    agree(sst_sqrt(x), sst_fixed_sqrt(f), 0.5);
    CHECK(sst_fixed_mul(f, fixed(6)) == fixed(1.5) && sst_fixed_div(fixed(6), f) == fixed(24));
    CHECK(sst_fixed_mul(INT64_MAX, INT64_MAX) == INT64_MAX && sst_fixed_div(INT64_MIN, -1) == INT64_MAX);
    CHECK(sst_fixed_div(f, 0) == 0);
}

static void vectors_and_rotations_follow_geometry(void) {
    const SstVec3 x = {1, 0, 0}, y = {0, 1, 0}, z = {0, 0, 1}, long_one = {3, 4, 0};
    same(sst_vec3_add(x, sst_vec3_sub(y, sst_vec3_scale(z, 2))), 1, 1, -2);
    same(sst_vec3_cross(x, y), 0, 0, 1);
    same(sst_vec3_normalize(long_one), 0.6, 0.8, 0);
    same(sst_vec3_clamp_length(long_one, 2.5f), 1.5, 2, 0);
    same(sst_vec3_lerp(x, y, 0.25f), 0.75, 0.25, 0);
    CHECK(sst_vec3_dot(long_one, y) == 4 && sst_vec3_length(long_one) == 5);
    same(sst_position_sub(sst_position_add(at(1e6, 0, 0), vec(0.001f, 0, 0)), at(1e6, 1, 0)), 0.001, -1, 0);

    const SstQuat quarter = sst_quat_from_scaled_axis(vec(0, 0, (float)PI / 2));
    same(sst_quat_rotate(quarter, x), 0, 1, 0);
    same(sst_quat_rotate(sst_quat_inverse(quarter), x), 0, -1, 0);
    same(sst_quat_rotate(sst_quat_mul(sst_quat_from_arc(y, z), quarter), x), 0, 0, 1);
    same(sst_quat_rotate(sst_quat_looking_to(x, y), z), -1, 0, 0);
    NEAR(sst_quat_angle_between(UNTURNED, sst_quat_slerp(UNTURNED, quarter, 0.5f)), PI / 4, 1e-6);
    CHECK(sst_quat_normalize((SstQuat){0, 2, 0, 0}).y == 1);
}

static void inputs_are_quantised(void) {
    SstStick stick = sst_stick_new(-3, 0, 0.2f);
    CHECK(stick.x == -127 && sst_stick_x(stick) == -1 && sst_stick_y(sst_stick_new(0, 0.1f, 0.2f)) == 0);
    CHECK(sst_angle_from_radians((float)PI / 2) == 16384);
    NEAR(sst_angle_to_radians(49152), -PI / 2, 1e-6);
}

static void a_copy_of_a_generator_draws_the_same_numbers(void) {
    SstRandom random, copy;
    uint64_t first, again;
    OK(sst_random_seed(&random, 42, 54));
    copy = random;
    // The first number of PCG32's reference program, which has this seed and stream.
    uint32_t word;
    OK(sst_random_u32(&random, &word));
    CHECK(word == 0xa15c02b7);
    FAILS(sst_random_u64(&copy, NULL), SST_NULL_POINTER, "null");
    OK(sst_random_u32(&copy, &word));
    OK(sst_random_u64(&random, &first));
    OK(sst_random_u64(&copy, &again));
    CHECK(first == again);

    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        int64_t die;
        float real;
        SstFixed exact;
        SstVec3 direction;
        OK(sst_random_int(&random, 1, 7, &die));
        OK(sst_random_float(&random, -2, -1, &real));
        OK(sst_random_fixed(&random, fixed(2), fixed(3), &exact));
        OK(sst_random_direction(&random, &direction));
        CHECK(die >= 1 && die <= 6 && real >= -2 && real < -1 && exact >> 32 == 2);
        NEAR(sst_vec3_length(direction), 1, 1e-5);
        sum += (double)die;
    }
    NEAR(sum / 1000, 3.5, 0.2);
}

int main(void) {
    elementary_functions_are_accurate();
    vectors_and_rotations_follow_geometry();
    inputs_are_quantised();
    a_copy_of_a_generator_draws_the_same_numbers();
    return 0;
}
