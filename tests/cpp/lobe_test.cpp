// The GLSL of each lobe, run in a compute shader: its sample, pdf, eval and albedo must agree.
#include <burnish/burnish.hpp>
#include <burnish/shaders/assemble.hpp>
#include <burnish/shading/detail/filtered_environment.hpp>

#include "gl/context.hpp"
#include "gpu/environments.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>
#include <numeric>

namespace burnish {
namespace {

// The sphere is split into bins of equal area, by height and azimuth.
constexpr int rows = 16;
constexpr int columns = 32;
constexpr int bin_count = rows * columns;
constexpr int samples_per_invocation = 256;
constexpr double sample_count = bin_count * samples_per_invocation;

/// Each invocation integrates over one bin, and draws its share of the samples. The normal is +Z.
constexpr const char* kernel = R"(
layout(local_size_x = 32) in;
struct Bin { uint count; float probability, integral, covered_weight, weight, pdf_error, albedo, all_albedos; };
layout(std430, binding = 0) buffer Bins { Bin bins[]; };
layout(location = 0) uniform vec3 setting; // The view's cosine, the roughness, and eta.

uint state;
float random() {
    state = state * 747796405u + 2891336453u; // PCG-RXS-M-XS (O'Neill, 2014).
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return float(((word >> 22) ^ word) >> 8) / 16777216.0;
}

Brdf white_brdf() {
    Surface s;
    s.base_color = vec4(1.0);
    s.metallic = s.transmission = s.diffuse_transmission = s.clearcoat = 0.0;
    s.sheen_color = vec3(0.0);
    s.roughness = s.clearcoat_roughness = s.sheen_roughness = setting.y;
    s.f0 = vec3(0.04);
    s.f90 = 1.0;
    s.normal = s.clearcoat_normal = vec3(0, 0, 1);
    s.diffuse_transmission_color = vec3(1.0);
    MATERIAL
    vec3 to_eye = vec3(sqrt(1.0 - setting.x * setting.x) * vec2(0.8, 0.6), setting.x);
    return make_traced_brdf(s, Encounter(to_eye, s.normal, 0.0, 1.5, setting.z, true));
}

void integrate(Brdf b, uint bin) {
    const int STEPS = 48;
    const float AREA = 4.0 * PI / float(ROWS * COLUMNS * STEPS * STEPS);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < STEPS * STEPS; ++i) {
        vec2 place = (vec2(bin % COLUMNS, bin / COLUMNS) + (vec2(i % STEPS, i / STEPS) + 0.5) / STEPS) / vec2(COLUMNS, ROWS);
        float z = 2.0 * place.y - 1.0;
        vec3 direction = vec3(sqrt(1.0 - z * z) * on_circle(place.x), z);
        sum += vec2(PDF(b, direction), EVAL(b, direction).g) * AREA;
    }
    bins[bin].probability = sum.x;
    bins[bin].integral = sum.y;
}

void draw(Brdf b, uint invocation) {
    state = invocation * 2654435761u;
    vec3 sum = vec3(0.0);
    for (int i = 0; i < SAMPLES; ++i) {
        LobeSample next = SAMPLE(b, vec3(random(), random(), random()));
        sum.x += next.weight.g;
        if (next.pdf == 0.0) continue;
        sum.yz += vec2(next.weight.g, abs(next.pdf / PDF(b, next.direction) - 1.0));
        vec2 place = vec2(fract(atan(next.direction.y, next.direction.x) / (2.0 * PI)), next.direction.z * 0.5 + 0.5);
        ivec2 cell = clamp(ivec2(place * vec2(COLUMNS, ROWS)), ivec2(0), ivec2(COLUMNS, ROWS) - 1);
        atomicAdd(bins[cell.y * COLUMNS + cell.x].count, 1u);
    }
    bins[invocation].weight = sum.x;
    bins[invocation].covered_weight = sum.y;
    bins[invocation].pdf_error = sum.z;
}

void main() {
    Brdf b = white_brdf();
    uint id = gl_GlobalInvocationID.x;
    integrate(b, id);
    draw(b, id);
    float total = 0.0;
#define LOBE(name) total += albedo_##name(b).g;
    LOBE(diffuse) LOBE(specular) LOBE(translucent) LOBE(thin_wall) LOBE(glass) LOBE(sheen) LOBE(clearcoat)
    bins[id].albedo = ALBEDO(b).g;
    bins[id].all_albedos = total;
}
)";

struct Bin {
    std::uint32_t count;
    float probability, integral, covered_weight, weight, pdf_error, albedo, all_albedos;
};

struct Case {
    const char* name;
    const char* lobe;
    const char* material; ///< GLSL that changes a white dielectric.
    float eta = 0;
    bool is_anisotropic = false;
};

std::string source_of(const Case& tested) {
    shaders::Defines defines{{"BRDF_TABLE_UNIT", "0"},
                             {"BRDF_TABLE_SIZE", std::to_string(detail::brdf_table_size)},
                             {"ROWS", std::to_string(rows)},
                             {"COLUMNS", std::to_string(columns)},
                             {"SAMPLES", std::to_string(samples_per_invocation)},
                             {"MATERIAL", tested.material},
                             {"PDF", fmt::format("pdf_{}", tested.lobe)},
                             {"EVAL", fmt::format("eval_{}", tested.lobe)},
                             {"SAMPLE", fmt::format("sample_{}", tested.lobe)},
                             {"ALBEDO", fmt::format("albedo_{}", tested.lobe)}};
    for (const char* name : {"TRACED", "REFRACTS", "LOBE_TRANSMISSION", "LOBE_DIFFUSE_TRANSMISSION",
                             "LOBE_SHEEN", "LOBE_CLEARCOAT"}) {
        defines[name];
    }
    if (tested.is_anisotropic) {
        defines["LOBE_ANISOTROPY"];
    }
    return shaders::assemble("trace/traced_brdf.glsl", defines) + kernel;
}

double sum_of(const std::vector<Bin>& bins, float Bin::* member) {
    return std::accumulate(bins.begin(), bins.end(), 0.0,
                           [&](double sum, const Bin& bin) { return sum + bin.*member; });
}

/// Pearson's statistic, in standard deviations above its mean (Wilson and Hilferty, 1931). Bins that expect
/// few samples are pooled with the samples that have no density.
double chi_square_deviation(const std::vector<Bin>& bins) {
    double statistic = 0;
    double freedom = 0;
    double pooled_expected = sample_count;
    double pooled_count = sample_count;
    for (const Bin& bin : bins) {
        if (const double expected = bin.probability * sample_count; expected >= 10) {
            statistic += std::pow(bin.count - expected, 2) / expected;
            freedom += 1;
            pooled_expected -= expected;
            pooled_count -= bin.count;
        }
    }
    // The quadrature is good to about a thousandth of the whole, which may be more than the pool holds.
    statistic += std::pow(pooled_count - pooled_expected, 2) /
                 (std::max(pooled_expected, 0.0) + std::pow(1e-3 * sample_count, 2));
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
}

class Lobes : public testing::TestWithParam<Case> {
protected:
    void SetUp() override {
        const std::string source = source_of(GetParam());
        const char* text = source.c_str();
        program_ = {gl_, gl_.CreateShaderProgramv(GL_COMPUTE_SHADER, 1, &text),
                    [](const Gl& gl, GLuint name) { gl.DeleteProgram(name); }};
        std::array<char, 4096> log{};
        GLint is_linked = 0;
        gl_.GetProgramInfoLog(program_.name(), log.size(), nullptr, log.data());
        gl_.GetProgramiv(program_.name(), GL_LINK_STATUS, &is_linked);
        ASSERT_TRUE(is_linked) << log.data();
    }

    std::vector<Bin> run(float cosine, float roughness) {
        std::vector<Bin> bins(bin_count);
        const std::span bytes = std::as_bytes(std::span(bins));
        const GlBuffer buffer(gl_, bytes.size());
        buffer.write(0, bytes);
        gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer.name());
        gl_.BindTextureUnit(0, environments_.brdf_table());
        gl_.UseProgram(program_.name());
        gl_.Uniform3f(0, cosine, roughness, GetParam().eta);
        gl_.DispatchCompute(bin_count / 32, 1, 1);
        gl_.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        gl_.GetNamedBufferSubData(buffer.name(), 0, std::ssize(bytes), bins.data());
        return bins;
    }

private:
    std::unique_ptr<Context> context_ = Context::open("auto");
    Context::Binding binding_{*context_};
    Gl& gl_ = context_->gl();
    Environments environments_{gl_};
    GlObject program_;
};

INSTANTIATE_TEST_SUITE_P(
    Each, Lobes,
    testing::Values(Case{"diffuse", "diffuse", ""},
                    Case{"translucent", "translucent", "s.diffuse_transmission = 0.5;"},
                    Case{"dielectric", "specular", ""}, Case{"metal", "specular", "s.metallic = 1.0;"},
                    Case{"brushed", "specular",
                         "s.metallic = 1.0; s.anisotropy = 0.5; s.grain = vec3(1, 0, 0);", 0, true},
                    Case{"thin_wall", "thin_wall", "s.transmission = 1.0;"},
                    Case{"entering_glass", "glass", "s.transmission = 1.0;", 1.5f},
                    Case{"leaving_glass", "glass", "s.transmission = 1.0;", 1 / 1.5f},
                    Case{"sheen", "sheen", "s.sheen_color = vec3(1.0);"},
                    Case{"clearcoat", "clearcoat", "s.clearcoat = 1.0;"}),
    [](const testing::TestParamInfo<Case>& tested) { return tested.param.name; });

TEST_P(Lobes, SamplesFollowThePdfAndTheirWeightsIntegrateEval) {
    for (const float cosine : {0.9f, 0.4f}) {
        for (const float roughness : {0.5f, 1.0f}) {
            SCOPED_TRACE(fmt::format("cosine {}, roughness {}", cosine, roughness));
            const std::vector<Bin> bins = run(cosine, roughness);
            EXPECT_LT(chi_square_deviation(bins), 4);
            EXPECT_LT(sum_of(bins, &Bin::pdf_error) / sample_count, 1e-4);
            const double integral = sum_of(bins, &Bin::integral);
            EXPECT_NEAR(sum_of(bins, &Bin::covered_weight) / sample_count, integral, 0.015 * integral);
        }
    }
}

TEST_P(Lobes, AWhiteFurnaceGainsAndLosesNothing) {
    // An anisotropic lobe takes its albedo from the table of a round one.
    const double tolerance = GetParam().is_anisotropic ? 0.05 : 0.01;
    for (const float cosine : {0.9f, 0.4f}) {
        for (const float roughness : {0.0f, 0.2f, 0.5f, 1.0f}) {
            SCOPED_TRACE(fmt::format("cosine {}, roughness {}", cosine, roughness));
            const std::vector<Bin> bins = run(cosine, roughness);
            const double others = bins[0].all_albedos - bins[0].albedo;
            EXPECT_GT(bins[0].albedo, 0);
            EXPECT_NEAR(sum_of(bins, &Bin::weight) / sample_count + others, 1, tolerance);
        }
    }
}

} // namespace
} // namespace burnish
