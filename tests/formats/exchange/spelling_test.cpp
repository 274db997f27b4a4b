#include "exchange.h"
#include "files.h"
#include "testing.h"

#include <QImage>

using namespace topple;

namespace {

std::string sampleOf(const std::string& name) {
    return readFile(sourceFolder / "tests/fuzz/seeds" / name);
}

std::string replaced(const std::string& text, const char* from, const char* to) {
    return QString::fromStdString(text).replace(from, to).toStdString();
}

std::string asUtf16(const std::string& text, bool bigEndian) {
    std::string bytes;
    for (const char16_t unit : u"\uFEFF" + QString::fromStdString(text).toStdU16String()) {
        const std::string pair{static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
        bytes += bigEndian ? std::string(pair.rbegin(), pair.rend()) : pair;
    }
    return bytes;
}

} // namespace

TEST_CASE("an imported file reads the same however it was saved, and a merge conflict is named") {
    const std::string name = GENERATE(as<std::string>(), "svg/everything.svg", "tiled/everything.tmx",
                                      "rube/everything.json", "physics-editor/both.json");
    INFO(name);
    const TempFolder folder;
    QImage picture(19, 19, QImage::Format_ARGB32);
    picture.fill(Qt::red);
    REQUIRE(picture.save(toText(folder / "t.png").c_str()));
    const std::string ending = endingOf(name);
    const auto read = [&](const std::string& bytes, const std::string& as) {
        return serializeScene(importFrom(folder.write("a level" + as, bytes)).scene, SceneFormat::Text);
    };
    const std::string text = replaced(sampleOf(name), "],", "],\n") + "\n";
    const std::string clean = read(text, ending);
    REQUIRE(parseScene(clean).bodies.size() > 1);

    CHECK(read("\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), ending) == clean);
    CHECK(read(asUtf16(text, false), ending) == clean);
    CHECK(read(asUtf16(text, true), ending) == clean);
    if (ending != ".json")
        CHECK(read(asUtf16(R"(<?xml version="1.0" encoding="UTF-8"?>)" + text, false), ending) == clean);
    CHECK(read(text, QString::fromStdString(ending).toUpper().toStdString()) == clean);
    CHECK(read(replaced(replaced(text, ":2,", ":2.0,"), ":1,", ":10e-1,"), ending) == clean);
    CHECK(read(replaced(replaced(text, "x=\"2\"", "x=\"2.0\""), "x=\"1\"", "x=\"10e-1\""), ending) == clean);

    std::string conflicted = text;
    conflicted.insert(conflicted.find('\n') + 1, "<<<<<<< HEAD\n");
    CHECK_THROWS_WITH(read(conflicted, ending), mentions("line 2") && mentions("merge conflict"));
}
