#pragma once

#include <string>
#include <vector>

namespace burnish::gltf {

/// The warnings of a load or a save. The list is capped, so a fault in each of a million elements stays
/// short.
class Warnings {
public:
    void add(std::string warning) {
        if (kept_.size() < max_kept) {
            kept_.push_back(std::move(warning));
        } else {
            ++dropped_;
        }
    }

    void add(const Warnings& others) {
        for (const std::string& warning : others.kept_) {
            add(warning);
        }
        dropped_ += others.dropped_;
    }

    std::vector<std::string> list() const {
        std::vector<std::string> all = kept_;
        if (dropped_ > 0) {
            all.push_back("and " + std::to_string(dropped_) + " more warnings");
        }
        return all;
    }

private:
    static constexpr std::size_t max_kept = 100;

    std::vector<std::string> kept_;
    std::size_t dropped_ = 0;
};

} // namespace burnish::gltf
