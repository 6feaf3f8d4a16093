#pragma once
/// The `burnish` command. Each subcommand adds its options, and runs from the parser's callback.

#include <burnish/app/picture.hpp>

#include <CLI/CLI.hpp>

#include <string_view>

namespace burnish::cli {

enum class Status : std::uint8_t { DONE, FAILED, WRONG_USAGE };

void add_render_command(CLI::App& app, Status& status);
void add_info_command(CLI::App& app);
void add_doctor_command(CLI::App& app, Status& status);

void add_picture_options(CLI::App& command, PictureOptions& picture);
void add_load_options(CLI::App& command, LoadOptions& options);

/// One line on standard error.
void print_error(const std::exception& error);
void print_warning(std::string_view warning);

} // namespace burnish::cli
