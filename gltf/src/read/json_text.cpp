#include "read/json_text.hpp"

#include <burnish/core/detail/files.hpp>

namespace burnish::gltf {
namespace {

/// Counts values, nesting depth and nodes against the limits, without parsing. The text need not be valid
/// JSON.
class JsonPrescan {
public:
    explicit JsonPrescan(LoadBudget& budget) : budget_(budget), nodes_(budget.nodes) {}

    void add(std::string_view piece) {
        constexpr std::uint64_t bytes_per_value = 64; // About what the parser's tree takes.
        std::uint64_t values = 0;
        for (const char letter : piece) {
            if (is_quoted_) {
                add_quoted(letter);
            } else if (letter == ',') {
                ++values;
            } else if (letter == '[' || letter == '{') {
                ++values;
                descend();
            } else if (letter == ']' || letter == '}') {
                depth_ = std::max(depth_ - 1, 0);
            } else if (letter == '"') {
                is_quoted_ = true;
                top_key_.resize(depth_ == 1 ? 0 : top_key_.size());
            }
        }
        budget_.decoded_bytes.take(piece.size() + values * bytes_per_value, "the JSON");
    }

private:
    void add_quoted(char letter) {
        is_quoted_ = is_escaped_ || letter != '"';
        is_escaped_ = !is_escaped_ && letter == '\\';
        if (depth_ == 1 && is_quoted_ && top_key_.size() < 8) {
            top_key_ += letter;
        }
    }

    void descend() {
        if (++depth_ > budget_.limits.json_depth) {
            throw LimitError(fmt::format("the JSON nests past the limit of {} (Limits.json_depth)",
                                         budget_.limits.json_depth));
        }
        if (depth_ == 3 && top_key_ == "nodes") {
            nodes_.take(1, "the number of nodes");
        }
    }

    LoadBudget& budget_;
    Budget nodes_; ///< A copy, since `check` charges the real budget later.
    int depth_ = 0;
    bool is_quoted_ = false;
    bool is_escaped_ = false;
    std::string top_key_; ///< The start of the root object's latest string.
};

nlohmann::json parse(std::string_view text) {
    try {
        return nlohmann::json::parse(text);
    } catch (const nlohmann::json::exception& error) {
        const auto* syntax = dynamic_cast<const nlohmann::json::parse_error*>(&error);
        if (syntax && syntax->byte > text.size()) {
            throw LoadError("the file is cut short: its JSON does not end");
        }
        // Keeps the reason alone: an error code precedes it, and a quotation follows that may be megabytes
        // long.
        std::string_view reason = error.what();
        reason.remove_prefix(reason.find("] ") + 2);
        throw LoadError(
            fmt::format("the JSON is not valid: {}", reason.substr(0, reason.find("; last read"))));
    }
}

} // namespace

nlohmann::json parse_json(const Blob& text, LoadBudget& budget) {
    constexpr std::size_t piece = 1U << 20U;
    JsonPrescan prescan(budget);
    for (std::size_t at = 0; at < text.size(); at += piece) {
        prescan.add(detail::as_text(text.part(at, piece).peek().span()));
    }
    return parse(detail::as_text(text.peek().span()));
}

} // namespace burnish::gltf
