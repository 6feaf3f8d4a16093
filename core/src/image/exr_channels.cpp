#include "image/exr_channels.hpp"

#include <burnish/core/detail/files.hpp>
#include <burnish/core/enum_names.hpp>

#include <algorithm>
#include <map>

namespace burnish::exr {
namespace {

/// From the lower-case last part of each name in a layer to the whole name.
using Layer = std::map<std::string, std::string, std::less<>>;

std::string channel_in(const Layer& layer, std::string_view name, std::string_view long_name = {}) {
    const auto found = layer.find(layer.contains(name) || long_name.empty() ? name : long_name);
    return found == layer.end() ? "" : found->second;
}

bool is_main_layer(const std::string& prefix) {
    const std::string name = detail::lower_case("." + prefix);
    return std::ranges::any_of(detail::names(".combined.", ".beauty.", ".rgba.", ".rgb.", ".image."),
                               [&](std::string_view usual) { return name.ends_with(usual); });
}

ChannelChoice choose_in(const std::string& prefix, const Layer& layer) {
    const std::string alpha = channel_in(layer, "a", "alpha");
    const int bonus = prefix.empty() ? 2 : static_cast<int>(is_main_layer(prefix));
    const std::array color{channel_in(layer, "r", "red"), channel_in(layer, "g", "green"),
                           channel_in(layer, "b", "blue"), alpha};
    if (!color[0].empty() && !color[1].empty()) {
        return {prefix, color, false, 7 + bonus};
    }
    if (layer.contains("y") && !layer.contains("x")) {
        return {
            prefix, {layer.at("y"), "", "", alpha}, layer.contains("ry") && layer.contains("by"), 4 + bonus};
    }
    for (const std::string_view axes : {"xyz", "uvw"}) {
        const auto axis = [&](std::size_t i) { return channel_in(layer, axes.substr(i, 1)); };
        if (!axis(0).empty() && !axis(1).empty()) {
            return {prefix, {axis(0), axis(1), axis(2), ""}, false, 1 + bonus};
        }
    }
    return layer.size() == 1 ? ChannelChoice{prefix, {layer.begin()->second}, false, 1 + bonus}
                             : ChannelChoice{};
}

} // namespace

ChannelChoice choose_channels(const std::vector<std::string>& names) {
    std::map<std::string, Layer> layers;
    for (const std::string& name : names) {
        const std::size_t last_part = name.rfind('.') + 1;
        layers[name.substr(0, last_part)][detail::lower_case(name.substr(last_part))] = name;
    }
    ChannelChoice best;
    for (const auto& [prefix, layer] : layers) {
        if (ChannelChoice choice = choose_in(prefix, layer); choice.rank > best.rank) {
            best = std::move(choice);
        }
    }
    return best;
}

} // namespace burnish::exr
