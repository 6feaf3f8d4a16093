#include <burnish/core/detail/cgroup.hpp>
#include <burnish/core/detail/parallel.hpp>
#include <burnish/core/threads.hpp>

#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include <fstream>
#include <latch>
#include <set>
#include <thread>

namespace burnish {
namespace {

namespace fs = std::filesystem;

class Parallel : public testing::Test {
protected:
    void TearDown() override { set_thread_count(std::nullopt); }

    void note_thread() {
        const std::scoped_lock lock(mutex);
        threads.insert(gettid());
    }

    std::mutex mutex;
    std::set<pid_t> threads;
};

TEST_F(Parallel, EachTaskRunsOnce) {
    for (const std::size_t count : {0, 1, 2, 1000}) {
        std::vector<int> calls(count);
        detail::parallel_for(count, [&](std::size_t index) { ++calls[index]; });
        EXPECT_THAT(calls, testing::Each(1));
    }
}

TEST_F(Parallel, TheFailureWithTheLowestIndexIsRethrown) {
    std::latch all_started(4);
    const auto fail = [&](std::size_t index) {
        all_started.arrive_and_wait();
        throw std::runtime_error(std::to_string(index));
    };
    const int before = detail::core_count();
    EXPECT_THAT([&] { detail::parallel_for_on(4, 4, fail); },
                testing::ThrowsMessage<std::runtime_error>("0"));
    EXPECT_EQ(detail::core_count(), before);
}

TEST_F(Parallel, ACountOfOneKeepsAllWorkOnTheCallingThread) {
    set_thread_count(1);
    detail::parallel_for(1000, [&](std::size_t) { note_thread(); });
    std::async(detail::background_launch(), [&] { note_thread(); }).get();
    EXPECT_THAT(threads, testing::ElementsAre(gettid()));
}

TEST_F(Parallel, ABadCountIsRefusedAndChangesNothing) {
    set_thread_count(1);
    EXPECT_THROW(set_thread_count(0), std::invalid_argument);
    EXPECT_THROW(set_thread_count(-2), std::invalid_argument);
    EXPECT_EQ(detail::core_count(), 1);
}

TEST_F(Parallel, AffinityBoundsEvenALargerCount) {
    set_thread_count(64);
    std::jthread([] {
        cpu_set_t one{};
        CPU_SET(sched_getcpu(), &one);
        ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
        EXPECT_EQ(detail::core_count(), 1);
    }).join();
}

TEST_F(Parallel, NestedCallsDoNotMultiplyTheThreads) {
    detail::parallel_for(256, [&](std::size_t) {
        detail::parallel_for(8, [&](std::size_t) {
            note_thread();
            std::this_thread::yield();
        });
    });
    EXPECT_LE(std::ssize(threads), detail::core_count());
}

TEST_F(Parallel, ALoneTaskMayUseEveryThread) {
    const int all = detail::core_count();
    detail::parallel_for(1, [&](std::size_t) { EXPECT_EQ(detail::core_count(), all); });
}

/// A temporary folder in place of /, with files in the formats of proc(5) and the kernel's cgroup manuals.
class CgroupQuota : public testing::Test {
protected:
    void SetUp() override {
        std::string name = fs::temp_directory_path() / "burnish-cgroup-XXXXXX";
        ASSERT_NE(mkdtemp(name.data()), nullptr);
        root = name;
    }
    void TearDown() override { fs::remove_all(root); }

    void write(const fs::path& path, std::string_view text) const {
        fs::create_directories((root / path).parent_path());
        std::ofstream(root / path) << text << '\n';
    }

    void join_v2(const std::string& cgroup) const {
        write("proc/self/mountinfo",
              "22 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw\n"
              "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate");
        write("proc/self/cgroup", "0::" + cgroup);
    }

    std::optional<int> quota() const { return detail::cgroup_cpu_quota(root); }

    fs::path root;
};

TEST_F(CgroupQuota, IsTheQuotaOverThePeriodRoundedUp) {
    join_v2("/");
    for (const auto& [text, cores] :
         {std::pair{"200000 100000", 2}, {"150000 100000", 2}, {"1000 100000", 1}, {"200000 50000", 4}}) {
        write("sys/fs/cgroup/cpu.max", text);
        EXPECT_EQ(quota(), cores) << text;
    }
}

TEST_F(CgroupQuota, IsAbsentWithoutALimitOrWithBrokenFiles) {
    EXPECT_EQ(quota(), std::nullopt);
    join_v2("/");
    for (const char* text : {"max 100000", "", "100000", "100000 0", "x y", "99999999999999999999 1"}) {
        write("sys/fs/cgroup/cpu.max", text);
        EXPECT_EQ(quota(), std::nullopt) << text;
    }
    write("proc/self/mountinfo", "- cgroup2 cgroup2 rw\n\n30 22 0:26 / /sys/fs/cgroup rw - cgroup2");
    EXPECT_EQ(quota(), std::nullopt);
}

TEST_F(CgroupQuota, TheSmallestOfTheAncestorsCounts) {
    join_v2("/pods/pod:1/job");
    write("sys/fs/cgroup/pods/cpu.max", "300000 100000");
    write("sys/fs/cgroup/pods/pod:1/cpu.max", "max 100000");
    write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "800000 100000");
    write("sys/fs/cgroup/pods/sibling/cpu.max", "100000 100000");
    EXPECT_EQ(quota(), 3);
    write("sys/fs/cgroup/pods/pod:1/job/cpu.max", "200000 100000");
    EXPECT_EQ(quota(), 2);
}

TEST_F(CgroupQuota, AMountThatDoesNotHoldTheProcessIsIgnored) {
    join_v2("/../elsewhere");
    write("sys/fs/cgroup/cpu.max", "100000 100000");
    EXPECT_EQ(quota(), std::nullopt);
}

TEST_F(CgroupQuota, Version1IsReadWhereAContainerMountsItsOwnCgroup) {
    write("proc/self/mountinfo",
          "40 31 0:35 /other /sys/fs/cgroup/cpuset ro - cgroup cgroup rw,cpuset\n"
          "41 31 0:36 /docker/a\\040b /sys/fs/cgroup/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct\n"
          "42 31 0:37 / /sys/fs/cgroup/unified ro - cgroup2 cgroup2 rw");
    write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/a b\n0::/");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "250000");
    EXPECT_EQ(quota(), 3);
    write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
    EXPECT_EQ(quota(), std::nullopt);
}

} // namespace
} // namespace burnish
