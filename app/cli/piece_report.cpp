#include "piece_report.h"

#include "json_writer.h"

#include <fmt/core.h>

#include <chrono>

namespace topple::cli {
namespace {

std::string asJson(const std::vector<Ring>& pieces, double ms) {
    JsonWriter report;
    report.beginObject().key("pieces").beginArray();
    for (const Ring& piece : pieces) {
        report.beginArray(JsonWriter::Layout::Inline);
        for (const Vec2 p : piece) report.vector(p);
        report.end();
    }
    return report.end().key("ms").number(ms).finish();
}

std::string asText(const std::vector<Ring>& pieces, double ms) {
    std::string text;
    double total = 0;
    for (const Ring& piece : pieces) {
        total += signedArea(piece);
        for (const Vec2 p : piece) text += fmt::format("{},{} ", p.x, p.y);
        text.back() = '\n';
    }
    return text + fmt::format("{} {}, {:.10g} square px, {:.1f} ms\n", pieces.size(),
                              pieces.size() == 1 ? "piece" : "pieces", total, ms);
}

} // namespace

void declareTolerance(Parameters& parameters, double& tolerance) {
    parameters.number("--simplify", "Drop vertices while the outline moves by at most this many pixels", tolerance, 0,
                      maxCoordinate);
}

void reportPieces(const std::function<Region()>& outline, double tolerance, Decomposition kind, bool json) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Ring> pieces = decompose(tolerance > 0 ? simplify(outline(), tolerance) : outline(), kind);
    const double ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    print(json ? asJson(pieces, ms) : asText(pieces, ms));
}

} // namespace topple::cli
