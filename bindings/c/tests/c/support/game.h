// A game for the tests. Each of two players pushes a ball of their own, and many other balls drift by themselves.
#ifndef GAME_H
#define GAME_H

#include "support.h"

enum { PLAYERS = 2, BYSTANDERS = 200, FAILING_PUSH = -128 };

typedef struct Score {
    int32_t pushes[PLAYERS];
} Score;

// An input is an `int8_t`: a push along x, in N s. Each push emits its player's number, as a byte.
SstStatus play_tick(void *user, SstWorld *world, void *state, SstTurn *turn);
SstGame pushing_game(void);
// Player N's ball has the key N.
SstWorld *pushing_level(void);
SstTimeline *new_timeline(const SstGame *game);
void confirm(SstTimeline *timeline, uint32_t player, uint64_t tick, int8_t push);
// Plays some ticks in which player 0 pushes as given, and player 1 does not.
void play_confirmed(SstTimeline *timeline, int ticks, int8_t push);
SstTimelineState timeline_state(const SstTimeline *timeline);

#endif
