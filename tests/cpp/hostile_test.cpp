#include "../fuzz/readers.hpp"

#include <burnish/core/detail/files.hpp>

#include <gtest/gtest.h>

#include <random>

namespace burnish {
namespace {

namespace fs = std::filesystem;

/// Calls `visit(reader, bytes)` for each file in the readers' folders below tests/fuzz/`kind`, and returns
/// how many.
template <class Visit> int for_each_file(const char* kind, Visit visit) {
    int count = 0;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(fs::path(BURNISH_FUZZ_DIR) / kind)) {
        if (entry.is_regular_file()) {
            SCOPED_TRACE(entry.path());
            visit(entry.path().parent_path().filename().string(), detail::read_file(entry, 1U << 20U));
            ++count;
        }
    }
    return count;
}

TEST(Hostile, SeedsLoadAndWithDamageLoadOrAreRefused) {
    std::mt19937 rng(1); // NOLINT(bugprone-random-generator-seed): a failure must repeat
    const auto damage = [&](const std::string& reader, const std::vector<std::byte>& seed) {
        EXPECT_TRUE(fuzz::read(reader, seed));
        for (int round = 0; round < 100; ++round) {
            std::vector<std::byte> file = seed;
            file[rng() % file.size()] = static_cast<std::byte>(round % 2 == 0 ? '0' + rng() % 10 : rng());
            file.resize(round % 10 == 0 ? rng() % file.size() : file.size());
            EXPECT_NO_THROW(fuzz::read(reader, file)) << "round " << round;
        }
    };
    EXPECT_GT(for_each_file("seeds", damage), 10);
}

TEST(Hostile, WhatTheFuzzersFoundIsHarmless) {
    EXPECT_GT(for_each_file("findings", [](const std::string& reader,
                                           const auto& file) { EXPECT_NO_THROW(fuzz::read(reader, file)); }),
              0);
}

} // namespace
} // namespace burnish
