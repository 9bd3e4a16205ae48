// A timeline guesses, goes back, and sorts out the events. Its level starts at tick 1.
#include "game.h"

static int delivers(const SstTimeline *timeline, SstCertainty certainty, uint8_t player) {
    SstEvent events[32];
    size_t count, size;
    OK(sst_timeline_events(timeline, events, sizeof *events, COUNT(events), &count));
    for (size_t i = 0; i < count; i++) {
        uint8_t data;
        OK(sst_timeline_event_data(timeline, i, &data, sizeof data, &size));
        if (events[i].kind == SST_EVENT_KIND_GAME && events[i].certainty == certainty && data == player)
            return 1;
    }
    return 0;
}

static void guess_nothing(void *user, void *input) {
    (void)user;
    *(int8_t *)input = 0;
}

static uint8_t any_push_will_do(void *user, const void *predicted, const void *corrected, size_t size) {
    CHECK(size == 1 && memcmp(predicted, corrected, size) != 0);
    return *(const uint8_t *)user;
}

static void a_late_input_simulates_only_its_own_ball_again(void) {
    SstGame game = pushing_game();
    game.predict = guess_nothing;
    SstTimeline *timeline = new_timeline(&game);
    for (uint64_t tick = 1; tick <= 6; tick++) {
        confirm(timeline, 0, tick, 0);
        OK(sst_timeline_advance(timeline));
    }
    CHECK(state_of(timeline, 1).velocity.x == 0);
    confirm(timeline, 1, 1, 6);
    OK(sst_timeline_resimulate(timeline));
    NEAR(state_of(timeline, 1).position.x, 3 * 6 / 60.0, 1e-6);

    SstTimelineState state = timeline_state(timeline);
    CHECK(state.tick == 7 && state.confirmed_tick == 2 && state.rollbacks == 1 && state.deepest_rollback == 6);
    OUTPUT(SstStats, stats);
    OK(sst_stats(timeline, &stats));
    CHECK(stats.awake_bodies == 1 && stats.reused_bodies == BYSTANDERS + 1);
    Score score;
    OK(sst_timeline_game_state(timeline, 7, &score, sizeof score));
    CHECK(score.pushes[0] == 0 && score.pushes[1] == 1 && delivers(timeline, SST_CERTAINTY_CONFIRMED, 1));
    FAILS(sst_timeline_game_state(timeline, 99, &score, sizeof score), SST_NO_SUCH_TICK, "99");
    FAILS(sst_timeline_confirm_input(timeline, 2, 7, &score), SST_OUT_OF_RANGE, "player");
    OK(sst_timeline_free(timeline));
}

static void a_mispredicted_event_is_cancelled_unless_the_game_takes_another_for_it(void) {
    for (uint8_t is_lenient = 0; is_lenient < 2; is_lenient++) {
        SstGame game = pushing_game();
        game.is_same_event = any_push_will_do;
        game.user = &is_lenient;
        SstTimeline *timeline = new_timeline(&game);
        OK(sst_timeline_predict_input(timeline, 1, 1, &(int8_t){5}));
        OK(sst_timeline_end_at(timeline, 2));
        OK(sst_timeline_advance(timeline));
        CHECK(delivers(timeline, SST_CERTAINTY_PREDICTED, 1));
        confirm(timeline, 0, 1, 5);
        confirm(timeline, 1, 1, 0);
        OK(sst_timeline_advance(timeline));
        CHECK(delivers(timeline, SST_CERTAINTY_CANCELLED, 1) == !is_lenient);
        CHECK(delivers(timeline, SST_CERTAINTY_CONFIRMED, 0) && timeline_state(timeline).is_stalled);
        OK(sst_timeline_free(timeline));
    }
}

static void a_tick_that_fails_is_taken_back_with_its_cause(void) {
    SstGame game = pushing_game();
    SstTimeline *timeline = new_timeline(&game);
    uint64_t before = checksum_of(timeline);
    confirm(timeline, 0, 1, 5);
    OK(sst_timeline_predict_input(timeline, 1, 1, &(int8_t){FAILING_PUSH}));
    FAILS(sst_timeline_advance(timeline), SST_CALLBACK_FAILED, "12345");
    CHECK(checksum_of(timeline) == before);
    play_confirmed(timeline, 1, 5);
    CHECK(state_of(timeline, 0).velocity.x == 2.5f);
    OK(sst_timeline_free(timeline));
}

typedef struct Meddler {
    SstTimeline *timeline;
    SstWorld *kept;
} Meddler;

static SstStatus meddle(void *user, SstWorld *world, void *state, SstTurn *turn) {
    Meddler *meddler = user;
    CHECK((uintptr_t)state % 16 == 0);
    FAILS(sst_timeline_advance(meddler->timeline), SST_BUSY, "SstTimeline");
    FAILS(sst_timeline_free(meddler->timeline), SST_BUSY, "SstTimeline");
    FAILS(sst_world_free(world), SST_BAD_ARGUMENT, "only lent");
    FAILS(sst_turn_input(turn, PLAYERS, state, NULL), SST_OUT_OF_RANGE, "no player 2");
    meddler->kept = world;
    return SST_OK;
}

static void a_game_cannot_reenter_its_timeline_or_keep_its_world(void) {
    Meddler meddler;
    SstGame game = pushing_game();
    game.advance = meddle;
    game.user = &meddler;
    meddler.timeline = new_timeline(&game);
    FAILS(sst_timeline_advance(meddler.timeline), SST_CALLBACK_FAILED, "step");
    FAILS(sst_step(meddler.kept), SST_BAD_ARGUMENT, "has returned");
    OK(sst_timeline_free(meddler.timeline));
}

static SstStatus look_back(void *user, SstWorld *world, void *state, SstTurn *turn) {
    SstPast *past;
    OK(sst_turn_past(turn, 2, 0.5f, &past));
    OK(sst_past_pose(past, PLAYERS, user));
    OK(sst_past_free(past));
    return play_tick(NULL, world, state, turn);
}

static void the_past_and_the_smoother_lie_between_two_ticks(void) {
    SstPose pose, poses[PLAYERS + BYSTANDERS];
    SstGame game = pushing_game();
    game.advance = look_back;
    game.lookback = 8;
    game.user = &pose;
    SstTimeline *timeline = new_timeline(&game);
    play_confirmed(timeline, 4, 0);
    NEAR(pose.position.y, 2.5 / 60, 1e-6);

    SstPast *past;
    SstProbe ray;
    OUTPUT(SstHit, hit);
    OK(sst_timeline_past(timeline, 3, 0.25f, &past));
    OK(sst_probe_init(&ray, sizeof ray));
    ray.position = at(0, 5, 10 * PLAYERS);
    ray.direction.y = -1;
    OK(sst_closest_hit(past, &ray, NULL, &hit));
    NEAR(hit.point.y, 0.5 + 3.25 / 60, 1e-5);
    OK(sst_past_free(past));

    SstClock *pace;
    SstSmoother *smoother;
    uint32_t ticks;
    uint64_t tick;
    float fraction;
    size_t count;
    OK(sst_clock_new(60, 0, &pace));
    FAILS(sst_clock_advance(pace, -1, 0, &ticks, &fraction), SST_OUT_OF_RANGE, "seconds");
    OK(sst_clock_advance(pace, 2.5 / 60, 0, &ticks, &fraction));
    CHECK(ticks == 2);
    OK(sst_smoother_new(0.04, 2, &smoother));
    OK(sst_smoother_update(smoother, timeline, fraction, 0));
    OK(sst_smoother_time(smoother, &tick, &fraction));
    NEAR((double)tick + fraction, 4.5, 1e-4);
    OK(sst_smoother_pose(smoother, PLAYERS, &pose));
    NEAR(pose.position.y, 4.5 / 60, 1e-5);
    OK(sst_smoother_poses(smoother, poses, sizeof *poses, COUNT(poses), &count));
    CHECK(count == COUNT(poses) && poses[PLAYERS].position.y == pose.position.y);
    OK(sst_smoother_free(smoother));
    OK(sst_clock_free(pace));
    OK(sst_timeline_free(timeline));
}

int main(void) {
    a_late_input_simulates_only_its_own_ball_again();
    a_mispredicted_event_is_cancelled_unless_the_game_takes_another_for_it();
    a_tick_that_fails_is_taken_back_with_its_cause();
    a_game_cannot_reenter_its_timeline_or_keep_its_world();
    the_past_and_the_smoother_lie_between_two_ticks();
    return 0;
}
