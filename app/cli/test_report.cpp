#include "test_report.h"

#include "json_writer.h"
#include "text.h"

#include <fmt/core.h>

namespace topple::cli {
namespace {

constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

std::string describe(const TestResult& result, const Finding& finding) {
    if (finding.check == Key::None) return finding.text;
    return fmt::format("check {}: {}", inQuotes(result.scene.idOf(finding.check)), finding.text);
}

std::string failureLines(const TestResult& result, std::string_view indent) {
    std::string lines;
    for (const Finding& finding : result.run.findings)
        if (!finding.held) lines += fmt::format("{}{}\n", indent, describe(result, finding));
    return lines;
}

std::string jitterLines(const TestResult& result, std::string_view indent) {
    if (!result.jitter) return {};
    const auto [pixels, runs] = *result.jitter;
    std::string lines = fmt::format("{}with {} px of jitter it works in {} of {} runs\n", indent, pixels,
                                    runs - std::ssize(result.slips), runs);
    for (const Slip& slip : result.slips)
        lines += fmt::format("{}  seed {}, {}\n", indent, slip.seed, describe(result, slip.failure));
    return lines;
}

void writeFinding(JsonWriter& out, const TestResult& result, const Finding& finding) {
    if (finding.check != Key::None) out.key("check").string(result.scene.idOf(finding.check));
    out.key("step").integer(static_cast<std::int64_t>(finding.step)).key("message").string(finding.text);
}

void writeJitter(JsonWriter& out, const TestResult& result, Jitter jitter) {
    out.key("jitter").beginObject().key("pixels").number(jitter.pixels).key("runs").integer(jitter.runs);
    out.key("passed").integer(jitter.runs - std::ssize(result.slips)).key("failures").beginArray();
    for (const Slip& slip : result.slips) {
        out.beginObject(JsonWriter::Layout::Inline).key("seed").integer(slip.seed);
        writeFinding(out, result, slip.failure);
        out.end();
    }
    out.end().end();
}

/// Fit for an attribute or an element. What XML 1.0 has no way to say becomes U+FFFD.
std::string escaped(std::string_view text) {
    std::string valid;
    for (std::size_t bad = 0; (bad = findBadUtf8(text)) != std::string_view::npos; text.remove_prefix(bad + 1))
        valid.append(text.substr(0, bad)).append(replacementCharacter);
    valid += text;
    for (const std::string_view nonCharacter : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})
        for (std::size_t at = 0; (at = valid.find(nonCharacter, at)) != std::string::npos;)
            valid.replace(at, nonCharacter.size(), replacementCharacter);

    std::string out;
    for (const char letter : valid) {
        if (std::string_view("&<>\"\t\n\r").find(letter) != std::string_view::npos)
            out += fmt::format("&#{};", int{letter});
        else if (static_cast<unsigned char>(letter) < ' ')
            out += replacementCharacter;
        else
            out += letter;
    }
    return out;
}

std::string totals(std::span<const TestResult> results) {
    double seconds = 0;
    for (const TestResult& result : results) seconds += result.seconds;
    return fmt::format(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", results.size(), countFailed(results),
                       seconds);
}

std::string testCase(const TestResult& result) {
    std::string out = fmt::format("    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n", escaped(result.file),
                                  escaped(result.id), result.seconds);
    if (const Finding* failure = result.run.failure()) {
        out += fmt::format("      <failure message=\"{}\">{}</failure>\n", escaped(describe(result, *failure)),
                           escaped(failureLines(result, "")));
    }
    if (result.jitter) out += fmt::format("      <system-out>{}</system-out>\n", escaped(jitterLines(result, "")));
    return out + "    </testcase>\n";
}

} // namespace

std::size_t countFailed(std::span<const TestResult> results) {
    return std::ranges::count_if(results, [](const TestResult& result) { return result.run.failure() != nullptr; });
}

std::string asText(const TestResult& result) {
    constexpr std::string_view indent = "      ";
    return fmt::format("{}  {}: {}\n{}{}", result.run.failure() ? "FAIL" : "pass", result.file, inQuotes(result.id),
                       failureLines(result, indent), jitterLines(result, indent));
}

std::string asJson(std::span<const TestResult> results) {
    const auto failed = static_cast<std::int64_t>(countFailed(results));
    JsonWriter out;
    out.beginObject().key("passed").integer(std::ssize(results) - failed).key("failed").integer(failed);
    out.key("tests").beginArray();
    for (const TestResult& result : results) {
        out.beginObject().key("scene").string(result.file).key("id").string(result.id);
        out.key("passed").boolean(!result.run.failure());
        out.key("steps").integer(static_cast<std::int64_t>(result.run.steps)).key("failures").beginArray();
        for (const Finding& finding : result.run.findings) {
            if (finding.held) continue;
            writeFinding(out.beginObject(JsonWriter::Layout::Inline), result, finding);
            out.end();
        }
        out.end();
        if (result.jitter) writeJitter(out, result, *result.jitter);
        out.end();
    }
    return out.finish();
}

std::string asJUnit(std::span<const TestResult> results) {
    std::string out = fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(results));
    while (!results.empty()) {
        const std::string& file = results.front().file;
        const auto next = std::ranges::find_if(results, [&](const TestResult& result) { return result.file != file; });
        const std::span suite = results.first(next - results.begin());
        out += fmt::format("  <testsuite name=\"{}\" {}>\n", escaped(file), totals(suite));
        for (const TestResult& result : suite) out += testCase(result);
        out += "  </testsuite>\n";
        results = results.subspan(suite.size());
    }
    return out + "</testsuites>\n";
}

} // namespace topple::cli
