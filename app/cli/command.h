#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace topple::cli {

/// Bad input or usage is not here: a command throws Error for that, and the program exits 2.
enum class Outcome { Success = 0, CheckFailed = 1 };

/// Where a command says what it takes. Each value is filled in before it runs, and what it holds now is its default.
class Parameters {
public:
    virtual ~Parameters() = default;

    /// A positional argument that must be given, named like "SCENE".
    virtual void file(const std::string& name, const std::string& help, std::filesystem::path& value) = 0;
    /// The same for one or more, which must come last.
    virtual void files(const std::string& name, const std::string& help, std::vector<std::filesystem::path>& value) = 0;
    /// Options are named like "--steps". The bounds are inclusive.
    virtual void integer(const std::string& name, const std::string& help, int& value, int min, int max) = 0;
    virtual void number(const std::string& name, const std::string& help, double& value, double min, double max) = 0;
    /// These two have no default, and stay unset unless they are given.
    virtual void integer(const std::string& name, const std::string& help, std::optional<int>& value, int min,
                         int max) = 0;
    virtual void number(const std::string& name, const std::string& help, std::optional<double>& value, double min,
                        double max) = 0;
    virtual void flag(const std::string& name, const std::string& help, bool& value) = 0;
    /// `form` shows how it is written, as in "WxH". The command checks it.
    virtual void text(const std::string& name, const std::string& form, const std::string& help,
                      std::string& value) = 0;
    virtual void choice(const std::string& name, const std::string& help, std::string& value,
                        const std::vector<std::string>& choices) = 0;
};

/// One word after `topple`.
class Command {
public:
    virtual ~Command() = default;

    virtual std::string name() const = 0;
    /// One line for `--help`.
    virtual std::string summary() const = 0;
    virtual void declare(Parameters& parameters) = 0;
    /// With `json`, it prints one JSON object and nothing else.
    virtual Outcome run(bool json) = 0;
};

/// Writes to standard output. Throws Error if that fails.
void print(std::string_view text);

/// Writes a line to standard error.
void warn(std::string_view message);

/// Runs the command that the arguments name, or answers `--help` or `--version`, and gives the exit code.
int dispatch(std::span<const std::unique_ptr<Command>> commands, int argc, const char* const* argv);

} // namespace topple::cli
