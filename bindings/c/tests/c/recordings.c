// Scene files, and recordings of worlds and matches.
#include "game.h"

// Frees the bytes.
static SstPlayback *play_back(Bytes bytes, SstRecordingInfo *info) {
    SstPlayback *playback;
    OK(sst_playback_from_bytes(bytes.data, bytes.count, &playback));
    OK(sst_output_init(info, sizeof *info));
    OK(sst_playback_info(playback, info));
    OK(sst_playback_verify(playback));
    free(bytes.data);
    return playback;
}

static void list_marker(void *user, uint64_t tick, const char *text) {
    const char digit = (char)('0' + tick);
    CHECK(append(user, &digit, 1) && append(user, text, strlen(text)));
}

static uint8_t run_out_of_room(void *user, const void *bytes, size_t count) {
    (void)bytes, (void)count;
    return !*(const int *)user;
}

static void a_scene_is_read_from_memory_with_its_meshes(void) {
    const char *toml = "steps = 5\n[[body]]\nname = 'ramp'\nkind = 'static'\nshape = { mesh = 'ramp.obj' }\n";
    const char *obj = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\nf 1 1 2\n";
    const SstFile files[] = {{"level/a.toml", toml, strlen(toml)}, {"level/ramp.obj", obj, strlen(obj)}};
    SstScene *scene;
    FAILS(sst_scene_parse(files, 1, &scene), SST_BAD_DATA, "ramp.obj");
    FAILS(sst_scene_read("absent.toml", &scene), SST_IO, "absent.toml");
    OK(sst_scene_parse(files, 2, &scene));
    SstBodyId body;
    char text[256];
    size_t count;
    FAILS(sst_scene_find(scene, "stairs", &body), SST_NO_SUCH_BODY, "stairs");
    OK(sst_scene_find(scene, "ramp", &body));
    OK(sst_scene_name(scene, body, text, sizeof text, &count));
    CHECK(body == 0 && strcmp(text, "ramp") == 0);
    OK(sst_scene_warnings(scene, text, sizeof text, &count));
    CHECK(strstr(text, "triangle"));
    OK(sst_scene_free(scene));
}

static void a_recording_leaves_out_what_was_rolled_back(void) {
    SstWorld *world = world_with_floor();
    SstBodyId ball = spawn_ball(world, at(0, 5, 0));
    SstRecordingOptions options;
    OK(sst_recording_options_init(&options, sizeof options));
    options.detail = SST_DETAIL_STATES;
    Bytes file = {NULL, 0}, markers = {NULL, 0};
    SstRecorder *recorder;
    SstSnapshot *saved;
    OK(sst_recorder_new(world, &options, append, &file, &recorder));
    run(world, 2);
    OK(sst_recorder_bookmark(recorder, "look"));
    OK(sst_save(world, &saved));
    OK(sst_apply_impulse(world, ball, vec(9, 0, 0)));
    run(world, 1);
    OK(sst_recorder_mark(recorder, "wrong"));
    OK(sst_restore(world, saved));
    run(world, 3);
    OK(sst_set_user_data(world, ball, 3));
    OK(sst_recorder_end_tick(recorder, world));
    OK(sst_recorder_mark(recorder, "goal"));
    OK(sst_recorder_set_game_data(recorder, "1:0", 4));
    uint64_t fifth = checksum_of(world);
    run(world, 4);
    OK(sst_recorder_confirm(recorder, 7));
    OK(sst_recorder_status(recorder));
    OK(sst_recorder_finish(recorder));
    FAILS(sst_recorder_mark(recorder, "late"), SST_WRONG_KIND, "finished");

    SstRecordingInfo info;
    SstPlayback *playback = play_back(file, &info);
    CHECK(info.last_tick == 7 && info.detail == SST_DETAIL_STATES && !info.is_flawed);
    OK(sst_playback_seek(playback, 5));
    CHECK(checksum_of(playback) == fifth);
    FAILS(sst_playback_seek(playback, 8), SST_NO_SUCH_TICK, "8");
    char score[4];
    size_t count;
    OK(sst_playback_game_data(playback, 5, score, sizeof score, &count));
    OK(sst_playback_markers(playback, list_marker, &markers));
    CHECK(strcmp(score, "1:0") == 0 && markers.count == 10 && memcmp(markers.data, "2look5goal", 10) == 0);
    free(markers.data);
    OK(sst_playback_free(playback));
    OK(sst_snapshot_free(saved));
    OK(sst_world_free(world));
    OK(sst_recorder_free(recorder));
}

static void a_ring_keeps_the_latest_ticks_and_a_full_disk_spares_the_world(void) {
    SstWorld *world = world_with_floor();
    SstRecorder *ring, *whole;
    int is_full = 0;
    OK(sst_recorder_new_ring(world, NULL, 1, &ring));
    OK(sst_recorder_new(world, NULL, run_out_of_room, &is_full, &whole));
    is_full = 1;
    run(world, 600);
    FAILS(sst_recorder_status(whole), SST_IO, "callback");

    Bytes file = {NULL, 0};
    SstRecordingInfo info;
    OK(sst_recorder_save(ring, append, &file));
    OK(sst_playback_free(play_back(file, &info)));
    CHECK(info.first_tick > 0 && info.first_tick <= 540 && info.last_tick == 600);
    OK(sst_recorder_free(ring));
    OK(sst_recorder_free(whole));
    OK(sst_world_free(world));
}

static void a_match_is_recorded_as_it_is_confirmed(void) {
    SstGame game = pushing_game();
    SstTimeline *timeline = new_timeline(&game);
    Bytes file = {NULL, 0};
    SstRecorder *recorder;
    OK(sst_recorder_new_match(NULL, append, &file, &recorder));
    play_confirmed(timeline, 5, 1);
    OK(sst_recorder_write_confirmed(recorder, timeline));
    OK(sst_recorder_finish(recorder));
    SstRecordingInfo info;
    SstPlayback *playback = play_back(file, &info);
    OK(sst_playback_seek(playback, info.last_tick));
    CHECK(checksum_of(playback) == checksum_of(timeline));
    OK(sst_playback_free(playback));
    OK(sst_recorder_free(recorder));
    OK(sst_timeline_free(timeline));
}

static void a_file_is_opened_only_if_it_is_a_recording(void) {
    SstPlayback *playback;
    FAILS(sst_playback_open("stack.toml", &playback), SST_BAD_DATA, "recording");
    OK(sst_playback_open("saved/recording.v1", &playback));
    size_t count;
    OK(sst_poses(playback, SST_BODIES_ALL, NULL, 0, 0, &count));
    CHECK(count > 0);
    OK(sst_playback_free(playback));
}

int main(void) {
    a_scene_is_read_from_memory_with_its_meshes();
    a_recording_leaves_out_what_was_rolled_back();
    a_ring_keeps_the_latest_ticks_and_a_full_disk_spares_the_world();
    a_match_is_recorded_as_it_is_confirmed();
    a_file_is_opened_only_if_it_is_a_recording();
    return 0;
}
