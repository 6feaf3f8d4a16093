#pragma once
/// The `burnish` command. Each subcommand adds its options, and runs from the parser's callback.

#include <burnish/app/picture.hpp>

#include <CLI/CLI.hpp>

#include <string_view>

namespace burnish::cli {

enum class Status : std::uint8_t { DONE, FAILED, WRONG_USAGE };

/// `words` are the command's own arguments, which its worker processes are given too.
void add_render_command(CLI::App& app, std::vector<std::string> words, Status& status);
void add_view_command(CLI::App& app);
void add_info_command(CLI::App& app);
void add_doctor_command(CLI::App& app, Status& status);

/// The options that `render` and `view` share. The environment is kept as text, and loaded once all options
/// have been parsed.
void add_look_options(CLI::App& command, PictureOptions& picture, std::string& environment);
void add_frame_options(CLI::App& command, PictureOptions& picture);
void add_load_options(CLI::App& command, LoadOptions& options);

/// One line on standard error.
void print_error(const std::exception& error);
/// As `parse_environment`, and prints its warnings.
std::shared_ptr<Environment> load_environment(const std::string& text);
void print_warning(std::string_view warning);

} // namespace burnish::cli
