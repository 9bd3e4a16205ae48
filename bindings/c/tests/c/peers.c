// Peers shake hands, join, leave, and find out why they differ.
#include "game.h"

static int agree(const SstTimeline *a, const SstTimeline *b, uint64_t tick) {
    SstHash first, second;
    OK(sst_timeline_hash(a, tick, &first));
    OK(sst_timeline_hash(b, tick, &second));
    return memcmp(&first, &second, sizeof first) == 0;
}

static void a_peer_joins_late_and_a_client_takes_the_servers_word(void) {
    static unsigned char packet[1 << 16];
    size_t count;
    SstGame game = pushing_game();
    SstTimeline *server = new_timeline(&game), *client = new_timeline(&game);
    game.version = 2;
    SstTimeline *stranger = new_timeline(&game);
    OK(sst_timeline_handshake(server, packet, sizeof packet, &count));
    OK(sst_timeline_check_handshake(client, packet, count));
    FAILS(sst_timeline_check_handshake(stranger, packet, count), SST_MISMATCH, "version");

    play_confirmed(server, 9, 1);
    OK(sst_timeline_export(server, 10, packet, sizeof packet, &count));
    FAILS(sst_timeline_join(client, packet, count - 1), SST_BAD_DATA, "");
    OK(sst_timeline_join(client, packet, count));
    CHECK(agree(server, client, 10));

    play_confirmed(server, 3, 2);
    for (int tick = 0; tick < 3; tick++)
        OK(sst_timeline_advance(client));
    CHECK(!agree(server, client, 13));
    OK(sst_timeline_export_since(server, 10, 13, packet, sizeof packet, &count));
    OK(sst_timeline_reconcile(client, packet, count));
    CHECK(agree(server, client, 13));
    OK(sst_timeline_free(server));
    OK(sst_timeline_free(client));
    OK(sst_timeline_free(stranger));
}

static void nothing_waits_for_a_player_who_has_left(void) {
    SstGame game = pushing_game();
    SstTimeline *timeline = new_timeline(&game);
    uint32_t players[PLAYERS];
    size_t count;
    OK(sst_timeline_disconnect(timeline, 0, 1));
    OK(sst_timeline_connect(timeline, 0, 4));
    OK(sst_timeline_connected_players(timeline, 3, players, PLAYERS, &count));
    CHECK(count == 1 && players[0] == 1);
    for (uint64_t tick = 1; tick <= 5; tick++) {
        confirm(timeline, 1, tick, 1);
        OK(sst_timeline_advance(timeline));
    }
    CHECK(timeline_state(timeline).confirmed_tick == 4);

    SstSnapshot *third;
    OK(sst_timeline_snapshot(timeline, 3, &third));
    FAILS(sst_timeline_restart(timeline, 5), SST_NO_SUCH_TICK, "confirmed");
    OK(sst_timeline_restore(timeline, 3));
    CHECK(checksum_of(timeline) == checksum_of(third));
    OK(sst_timeline_restart(timeline, 2));
    CHECK(timeline_state(timeline).tick == 2);
    OK(sst_snapshot_free(third));
    OK(sst_timeline_free(timeline));
}

// It keeps a count outside its state.
static SstStatus leak(void *user, SstWorld *world, void *state, SstTurn *turn) {
    OK(sst_set_user_data(world, 7, ++*(uint64_t *)user));
    return play_tick(NULL, world, state, turn);
}

static void a_sync_test_finds_state_that_is_not_rolled_back(void) {
    SstWorld *level = pushing_level();
    for (int is_leaky = 0; is_leaky < 2; is_leaky++) {
        uint64_t outside = 0;
        SstGame game = pushing_game();
        game.advance = is_leaky ? leak : play_tick;
        game.user = &outside;
        SstSyncTest *test;
        OK(sst_sync_test_new(&game, level, NULL, &test));
        SstStatus status = SST_OK;
        for (int8_t tick = 0; tick < 12 && status == SST_OK; tick++)
            status = sst_sync_test_advance(test, (const int8_t[PLAYERS]){tick, 1});
        if (is_leaky)
            FAILS(status, SST_DESYNC, "user_data");
        else
            OK(status == SST_OK ? sst_sync_test_finish(test) : status);
        OK(sst_sync_test_free(test));
    }
    OK(sst_world_free(level));
}

static void two_desync_reports_name_the_field_that_parted(void) {
    SstGame game = pushing_game();
    SstFile reports[2];
    for (int peer = 0; peer < 2; peer++) {
        SstTimeline *timeline = new_timeline(&game);
        Bytes report = {NULL, 0};
        play_confirmed(timeline, 3, 1);
        play_confirmed(timeline, 2, (int8_t)(1 + peer));
        OK(sst_timeline_desync_report(timeline, append, &report));
        reports[peer] = (SstFile){"peer", report.data, report.count};
        OK(sst_timeline_free(timeline));
    }
    char text[8192];
    size_t count;
    SstBool are_same;
    OK(sst_diff(&reports[0], &reports[0], &are_same, text, sizeof text, &count));
    CHECK(are_same);
    OK(sst_diff(&reports[0], &reports[1], &are_same, text, sizeof text, &count));
    CHECK(!are_same && strstr(text, "tick 5") && strstr(text, "velocity.x"));
    free((void *)reports[0].bytes);
    free((void *)reports[1].bytes);
}

int main(void) {
    a_peer_joins_late_and_a_client_takes_the_servers_word();
    nothing_waits_for_a_player_who_has_left();
    a_sync_test_finds_state_that_is_not_rolled_back();
    two_desync_reports_name_the_field_that_parted();
    return 0;
}
