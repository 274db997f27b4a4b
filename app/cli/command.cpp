#include "command.h"

#include "json_writer.h"
#include "text.h"

#include <topple/error.h>

// The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <cstdio>

namespace topple::cli {
namespace {

constexpr int badInput = 2;

class ParserParameters final : public Parameters {
public:
    explicit ParserParameters(CLI::App& parser) : parser_(parser) {}

    void file(const std::string& name, const std::string& help, std::filesystem::path& value) override {
        add(name, help, [&value](const std::string& text) { value = text; })->required();
    }

    void files(const std::string& name, const std::string& help, std::vector<std::filesystem::path>& value) override {
        const auto store = [&value](const CLI::results_t& words) {
            value.assign(words.begin(), words.end());
            return true;
        };
        parser_.add_option(name, CLI::callback_t(store), help)->required()->expected(1, -1)->allow_extra_args();
    }

    void integer(const std::string& name, const std::string& help, int& value, int min, int max) override {
        addNumber(name, help, value, min, max)->default_str(fmt::format("{}", value));
    }

    void number(const std::string& name, const std::string& help, double& value, double min, double max) override {
        addNumber(name, help, value, min, max)->default_str(fmt::format("{}", value));
    }

    void integer(const std::string& name, const std::string& help, std::optional<int>& value, int min,
                 int max) override {
        addNumber(name, help, value, min, max);
    }

    void number(const std::string& name, const std::string& help, std::optional<double>& value, double min,
                double max) override {
        addNumber(name, help, value, min, max);
    }

    void flag(const std::string& name, const std::string& help, bool& value) override {
        parser_.add_flag_callback(name, [&value] { value = true; }, help);
    }

    void text(const std::string& name, const std::string& form, const std::string& help, std::string& value) override {
        add(name, help, [&value](const std::string& text) { value = text; })->type_name(form)->default_str(value);
    }

    void choice(const std::string& name, const std::string& help, std::string& value,
                const std::vector<std::string>& choices) override {
        std::string all;
        for (const std::string& word : choices) all += (all.empty() ? "" : "|") + word;
        const auto store = [=, &value](const std::string& text) {
            value = lowerCase(text);
            if (std::ranges::find(choices, value) == choices.end()) {
                throw Error(fmt::format("{} must be one of {}, not {}", name, all, inQuotes(text)));
            }
        };
        add(name, help, store)->type_name(all)->default_str(value);
    }

private:
    CLI::Option* add(const std::string& name, const std::string& help,
                     const std::function<void(const std::string&)>& store) {
        const auto storeFirst = [store](const CLI::results_t& words) {
            store(words.front());
            return true;
        };
        return parser_.add_option(name, CLI::callback_t(storeFirst), help);
    }

    /// CLI11's own conversion would let NaN through a range check, and read 010 as 8.
    template <class Number>
    static Number parse(const std::string& name, const std::string& text, Number min, Number max) {
        const char* what = std::is_integral_v<Number> ? "a whole number" : "a number";
        const auto value = asNumber<Number>(text);
        if (!value || !(*value >= min && *value <= max))
            throw Error(fmt::format("{} must be {} from {} to {}, not {}", name, what, min, max, inQuotes(text)));
        return *value;
    }

    /// `value` is a Number, or an optional one.
    template <class Value, class Number>
    CLI::Option* addNumber(const std::string& name, const std::string& help, Value& value, Number min, Number max) {
        const auto store = [=, &value](const std::string& text) { value = parse(name, text, min, max); };
        return add(name, help, store)->type_name(std::is_integral_v<Number> ? "N" : "NUMBER");
    }

    CLI::App& parser_;
};

void writeLine(std::FILE* stream, const std::string& line) {
    std::fwrite(line.data(), 1, line.size(), stream);
}

int refuse(const std::string& message, bool json) {
    writeLine(stderr, fmt::format("topple: {}\n", message));
    if (json) writeLine(stdout, JsonWriter().beginObject().key("error").string(message).finish());
    return badInput;
}

void requireKnownCommand(std::span<const std::unique_ptr<Command>> commands, std::string_view word) {
    std::vector<std::string> names;
    for (const auto& command : commands) names.push_back(command->name());
    if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
    if (word.find('.') != std::string_view::npos)
        throw Error(fmt::format("a command comes before {}, such as run or check; topple-editor opens a level",
                                inQuotes(word)));
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw Error(fmt::format("there is no command {}; the nearest is \"{}\"", inQuotes(word), nearestWord(word, known)));
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        throw Error("cannot write to standard output");
    }
}

void warn(std::string_view message) {
    writeLine(stderr, fmt::format("topple: warning: {}\n", message));
}

int dispatch(std::span<const std::unique_ptr<Command>> commands, int argc, const char* const* argv) {
    CLI::App program("Runs and converts Topple's 2D physics levels, with no display.", "topple");
    program.set_version_flag("--version", "topple " TOPPLE_VERSION);
    program.require_subcommand(1);
    for (const auto& command : commands) {
        CLI::App* parser = program.add_subcommand(command->name(), command->summary());
        ParserParameters parameters(*parser);
        command->declare(parameters);
        parser->add_flag("--json")->description("Print one JSON object and nothing else");
    }

    // Looked for here so that a refusal is JSON too, even when parsing stops early.
    const bool json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    try {
        if (argc > 1) requireKnownCommand(commands, argv[1]);
        program.parse(argc, argv);
        const auto chosen = std::ranges::find(commands, program.get_subcommands().front()->get_name(), &Command::name);
        return static_cast<int>((*chosen)->run(json));
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        return refuse(fmt::format("{}; see topple --help", error.what()), json);
    } catch (const std::bad_alloc&) {
        return refuse("out of memory", json);
    } catch (const std::exception& error) {
        return refuse(error.what(), json);
    }
}

} // namespace topple::cli
