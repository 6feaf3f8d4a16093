/// The live numbers of a material. One table for each class describes them, and the range checks, the
/// uniform rows, the shader's names, printing, pickling and the Python properties all follow from it.
#pragma once

#include <burnish/core/editable.hpp>

#include <glm/vec4.hpp>

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace burnish {

struct Factor {
    std::string_view name;
    int width = 1; ///< 1 for a number; 3 or 4 for a colour.
    glm::vec4 initial{0};
    float low = 0;
    float high = std::numeric_limits<float>::max();
    std::string_view doc{};
    bool or_zero = false; ///< Whether 0 is allowed although it lies below `low`.

    /// The nearest allowed value. NaN gives the initial one.
    glm::vec4 clamp(glm::vec4 value) const;
};

class FactorSet : public Editable {
public:
    std::span<const Factor> get_factors() const { return factors_; }

    /// By name, in the first `width` components. An unknown name throws `NotFoundError`.
    const glm::vec4& get_factor(std::string_view name) const { return values_[index_of_factor(name)]; }
    /// A value out of range throws `std::invalid_argument`, and changes nothing.
    void set_factor(std::string_view name, const glm::vec4& value);

    const Factor& describe_factor(std::string_view name) const { return factors_[index_of_factor(name)]; }
    /// In the order of `get_factors()`.
    std::span<const glm::vec4> get_factor_values() const { return values_; }

protected:
    explicit FactorSet(std::span<const Factor> factors);

    void copy_factors(const FactorSet& other);
    /// Each as "name=value".
    std::vector<std::string> list_factors(bool changed_only) const;

private:
    std::size_t index_of_factor(std::string_view name) const;

    std::span<const Factor> factors_;
    std::vector<glm::vec4> values_;
};

} // namespace burnish
