// Plays golden/crowd.toml on a timeline whose guesses are wrong, with the work on a host's own threads.
#include "support.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <iostream>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace {

class Jobs {
  public:
    explicit Jobs(unsigned threads) {
        while (threads-- > 0)
            workers.emplace_back([this] { work(); });
    }

    ~Jobs() {
        for (size_t i = 0; i < workers.size(); i++)
            push(nullptr);
        for (auto &worker : workers)
            worker.join();
    }

    static void run(void *user, uint32_t count, SstTaskFn task, void *context) {
        auto &jobs = *static_cast<Jobs *>(user);
        for (uint32_t index = 0; index < count; index++)
            jobs.push([=] { task(context, index); });
        jobs.tasks += count;
        std::unique_lock lock(jobs.mutex);
        jobs.changed.wait(lock, [&] { return jobs.unfinished == 0; });
    }

    std::atomic<unsigned> tasks = 0;

  private:
    void push(std::function<void()> job) {
        std::lock_guard lock(mutex);
        queue.push_back(std::move(job));
        unfinished++;
        changed.notify_all();
    }

    void work() {
        for (std::unique_lock lock(mutex);;) {
            changed.wait(lock, [&] { return !queue.empty(); });
            const auto job = std::move(queue.front());
            queue.pop_front();
            if (!job)
                return;
            lock.unlock();
            job();
            lock.lock();
            unfinished--;
            changed.notify_all();
        }
    }

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::function<void()>> queue;
    unsigned unfinished = 0;
    std::vector<std::thread> workers;
};

template <typename T, typename Make> auto own(SstStatus (*release)(T *), Make make) {
    T *handle = nullptr;
    OK(make(&handle));
    return std::unique_ptr<T, SstStatus (*)(T *)>(handle, release);
}

// An input is the key of a body to throw, or 0.
SstStatus advance(void *scene, SstWorld *world, void *, SstTurn *turn) {
    SstBodyId thrown = 0;
    OK(sst_turn_input(turn, 0, &thrown, nullptr));
    if (thrown != 0)
        OK(sst_set_velocity(world, thrown, {0, 5, 0}));
    return sst_scene_advance(static_cast<const SstScene *>(scene), world);
}

SstBodyId any_dynamic_body(const SstView *view) {
    size_t count = 0;
    OK(sst_body_states(view, SST_BODIES_AWAKE, nullptr, 0, 0, &count));
    std::vector<SstBodyState> states(count);
    OK(sst_body_states(view, SST_BODIES_AWAKE, states.data(), sizeof states[0], count, &count));
    while (states.back().kind != SST_BODY_KIND_DYNAMIC)
        states.pop_back();
    return states.back().id;
}

} // namespace

int main() {
    constexpr uint64_t LATENCY = 3;
    const Bytes trace = read_file("crowd.trace");
    const auto scene = own(sst_scene_free, [](auto out) { return sst_scene_read("crowd.toml", out); });
    const auto level = own(sst_world_free, [&](auto out) { return sst_scene_start(scene.get(), out); });
    uint64_t steps = 0;
    OK(sst_scene_steps(scene.get(), &steps));

    Jobs jobs(3);
    SstExecutor executor;
    OK(sst_executor_init(&executor, sizeof executor));
    executor.threads = 3;
    executor.run = Jobs::run;
    executor.user = &jobs;
    SstTimelineOptions options;
    OK(sst_timeline_options_init(&options, sizeof options));
    options.players = 1;
    options.executor = &executor;
    SstGame game;
    OK(sst_game_init(&game, sizeof game));
    game.input_size = sizeof(SstBodyId);
    game.advance = advance;
    game.user = scene.get();
    const auto timeline =
        own(sst_timeline_free, [&](auto out) { return sst_timeline_new(&game, level.get(), &options, out); });

    const SstBodyId guess = any_dynamic_body(level.get()), truth = 0;
    OK(sst_timeline_end_at(timeline.get(), steps));
    for (uint64_t tick = 0; tick < steps + LATENCY; tick++) {
        if (tick < steps)
            OK(sst_timeline_predict_input(timeline.get(), 0, tick, tick % 4 == 0 ? &guess : &truth));
        if (tick >= LATENCY)
            OK(sst_timeline_confirm_input(timeline.get(), 0, tick - LATENCY, &truth));
        OK(sst_timeline_advance(timeline.get()));
    }
    OUTPUT(SstTimelineState, state);
    OK(sst_timeline_state(timeline.get(), &state));
    CHECK(state.confirmed_tick == steps && state.rollbacks >= steps / 4);
    CHECK(matches_trace(timeline.get(), trace));
    CHECK(jobs.tasks > steps);

    // A world takes the job system too.
    jobs.tasks = 0;
    OK(sst_world_set_executor(level.get(), &executor));
    OK(sst_scene_advance(scene.get(), level.get()));
    CHECK(jobs.tasks > 0 && matches_trace(level.get(), trace));

    std::cout << "crowd has its golden hash after " << state.rollbacks << " rollbacks\n";
    free(trace.data);
}
