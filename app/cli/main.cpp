#include "commands.hpp"

#include <burnish/app/report.hpp>
#include <burnish/app/viewer.hpp>

#include <fmt/format.h>

namespace burnish::cli {
namespace {

void print_line(std::string_view kind, std::string message) {
    fmt::print(stderr, "burnish: {}: {}\n", kind, printable(std::move(message)));
}

Status run(int count, char** arguments) {
    Status status = Status::DONE;
    CLI::App app("Renders 3D models, on a GPU or a bare server, with no display.", "burnish");
    app.set_version_flag("--version", fmt::format("burnish {}", version()));
    app.require_subcommand(1);
    add_render_command(app, {arguments + std::min(count, 1), arguments + count}, status);
    add_view_command(app);
    add_info_command(app);
    add_doctor_command(app, status);
    try {
        app.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Status::DONE : Status::WRONG_USAGE;
    }
    return status;
}

} // namespace

void print_warning(std::string_view warning) { print_line("warning", std::string(warning)); }

void print_error(const std::exception& error) {
    const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&error);
    print_line("error",
               file ? fmt::format("{}: {}", file->path1().string(), file->code().message()) : error.what());
}

std::shared_ptr<Environment> load_environment(const std::string& text) {
    std::shared_ptr<Environment> environment = parse_environment(text);
    if (environment) {
        std::ranges::for_each(environment->get_warnings(), print_warning);
    }
    return environment;
}

void add_load_options(CLI::App& command, LoadOptions& options) {
    command
        .add_option_function<std::string>(
            "--scene", [&](const std::string& scene) { options.scene = scene; }, "One of the file's scenes")
        ->type_name("NAME|INDEX");
    command
        .add_option_function<std::string>(
            "--root", [&](const std::string& root) { options.root = root; },
            "A folder, besides its own, that the model may read from")
        ->check(CLI::ExistingDirectory.description(""))
        ->type_name("DIR");
    command
        .add_option_function<std::string>(
            "--up", [&](const std::string& axis) { options.up = from_string<UpAxis>(axis); },
            "Which of the file's axes points up (default: the one that it names, else y)")
        ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case).description(""))
        ->type_name("y|z");
}

void add_view_command(CLI::App& app) {
    struct Arguments {
        std::vector<std::string> inputs;
        std::string environment = "studio";
        ViewerOptions viewer;
    };
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("view", "Look at models in a window");
    command.add_option("model", arguments->inputs, "Model files, or folders of them (default: start empty)");
    add_look_options(command, arguments->viewer.picture, arguments->environment);
    command.add_flag("--ground", arguments->viewer.picture.ground, "Put a soft shadow under the model");
    command.callback([arguments] {
        arguments->viewer.picture.environment = load_environment(arguments->environment);
        view_files({arguments->inputs.begin(), arguments->inputs.end()}, arguments->viewer);
    });
}

void add_info_command(CLI::App& app) {
    struct Arguments {
        std::string model;
        bool json = false;
        LoadOptions load;
    };
    const auto arguments = std::make_shared<Arguments>();
    CLI::App& command = *app.add_subcommand("info", "Say what a model holds");
    command.add_option("model", arguments->model, "A glTF, OBJ, STL, PLY, OFF, 3MF, COLLADA or FBX file")
        ->required();
    command.add_flag("--json", arguments->json, "Print JSON");
    add_load_options(command, arguments->load);
    command.callback([arguments] {
        const std::shared_ptr<Model> model = load(arguments->model, arguments->load);
        fmt::print("{}", arguments->json ? describe_as_json(*model) : describe(*model));
    });
}

void add_doctor_command(CLI::App& app, Status& status) {
    app.add_subcommand("doctor", "Try each device, and say what is missing")->callback([&status] {
        const Diagnosis diagnosis = diagnose();
        fmt::print("{}", diagnosis.text);
        status = diagnosis.can_render ? Status::DONE : Status::FAILED;
    });
}

} // namespace burnish::cli

int main(int count, char** arguments) {
    try {
        return static_cast<int>(burnish::cli::run(count, arguments));
    } catch (const std::exception& error) {
        burnish::cli::print_error(error);
        return static_cast<int>(burnish::cli::Status::FAILED);
    }
}
