/// The exceptions that Burnish throws. A bad argument is a `std::invalid_argument`, and a file that
/// the system will not open or write is a `std::filesystem::filesystem_error`.
#pragma once

#include <stdexcept>

namespace burnish {

/// The base of Burnish's own errors.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A model or image is broken, unsupported or past a limit. The message names the file and the fault.
class LoadError : public Error {
public:
    using Error::Error;
};

/// No device can render, or the one in use failed.
class DeviceError : public Error {
public:
    using Error::Error;
};

/// The driver refused a shader. The message holds its log.
class ShaderError : public Error {
public:
    using Error::Error;
};

/// Nothing has the name that was asked for. Python raises `KeyError`.
class NotFoundError : public std::out_of_range {
public:
    using std::out_of_range::out_of_range;
};

} // namespace burnish
