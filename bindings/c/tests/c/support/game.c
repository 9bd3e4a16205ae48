#include "game.h"

SstStatus play_tick(void *user, SstWorld *world, void *state, SstTurn *turn) {
    (void)user;
    Score *score = state;
    for (uint8_t player = 0; player < PLAYERS; player++) {
        int8_t push;
        SstBool is_connected;
        OK(sst_turn_input(turn, player, &push, &is_connected));
        CHECK(is_connected || push == 0);
        if (push == FAILING_PUSH)
            return sst_wake(world, 12345);
        if (push != 0) {
            score->pushes[player]++;
            OK(sst_apply_impulse(world, player, vec(push, 0, 0)));
            OK(sst_turn_emit(turn, &player, sizeof player));
        }
    }
    return sst_step(world);
}

SstGame pushing_game(void) {
    SstGame game;
    OK(sst_game_init(&game, sizeof game));
    game.state_size = sizeof(Score);
    game.input_size = sizeof(int8_t);
    game.advance = play_tick;
    return game;
}

SstWorld *pushing_level(void) {
    SstWorld *world = weightless_world();
    for (int key = 0; key < PLAYERS + BYSTANDERS; key++) {
        SstBodyDef ball = body_def(SST_BODY_KIND_DYNAMIC, sphere(0.5f), at(0, 0, 10 * key));
        ball.key = key;
        ball.velocity.y = key < PLAYERS ? 0 : 1;
        ball.mass_properties.mass = (SstOptionalFloat){1, 2};
        spawn(world, &ball);
    }
    // The events of spawning are then past.
    run(world, 1);
    return world;
}

SstTimeline *new_timeline(const SstGame *game) {
    SstWorld *level = pushing_level();
    SstTimeline *timeline;
    OK(sst_timeline_new(game, level, NULL, &timeline));
    OK(sst_world_free(level));
    return timeline;
}

void confirm(SstTimeline *timeline, uint32_t player, uint64_t tick, int8_t push) {
    OK(sst_timeline_confirm_input(timeline, player, tick, &push));
}

void play_confirmed(SstTimeline *timeline, int ticks, int8_t push) {
    while (ticks-- > 0) {
        uint64_t tick = timeline_state(timeline).tick;
        confirm(timeline, 0, tick, push);
        confirm(timeline, 1, tick, 0);
        OK(sst_timeline_advance(timeline));
    }
}

SstTimelineState timeline_state(const SstTimeline *timeline) {
    OUTPUT(SstTimelineState, state);
    OK(sst_timeline_state(timeline, &state));
    return state;
}
