#pragma once

#include "props.h"

#include <topple/scene.h>
#include <topple/scene_file.h>

#include <string>

// For comparing each record of the frozen level with what a game would write in C++.
namespace release1 {

using scene::Key;
using scene::Kind;

inline Scene opened(const std::string& ending) {
    std::vector<std::string> warnings;
    Scene level = loadScene(TOPPLE_SOURCE_DIR "/tests/promises/format1/every_key." + ending, &warnings);
    CAPTURE(warnings);
    CHECK(warnings.empty());
    return level;
}

/// Runs the test once for each form of the file.
struct Frozen {
    Scene level = opened(GENERATE("topple", "topplebin"));

    Key key(Kind kind, std::string_view id) const {
        const Key found = level.keyOf(kind, id);
        REQUIRE(level.kindOf(found) == kind);
        return found;
    }
    Key body(std::string_view id) const { return key(Kind::Body, id); }
    Key joint(std::string_view id) const { return key(Kind::Joint, id); }
    Key listener(std::string_view id) const { return key(Kind::Listener, id); }
    Key spike() const { return key(Kind::CbType, "SPIKE"); }
    Key hero() const { return key(Kind::CbType, "h\xc3\xa9ros \"1\""); }
};

/// Checks that the list has this record, whatever its key.
template <class Record>
void expect(const scene::List<Record>& list, Record record) {
    for (const Record& listed : list)
        if (listed.id == record.id) record.key = listed.key;
    CAPTURE(record.id);
    REQUIRE(list.find(record.key));
    CHECK(*list.find(record.key) == record);
}

inline void expectShape(const scene::Body& body, std::size_t index, scene::Shape shape) {
    CAPTURE(body.id, index);
    shape.key = body.shapes.at(index).key;
    CHECK(body.shapes[index] == shape);
}

/// Checks the value that a member has in the last few records.
template <class Record, class Value>
void expectLast(const scene::List<Record>& list, Value Record::* member, const std::vector<Value>& values) {
    std::vector<Value> found;
    for (std::size_t i = list.size() - values.size(); i < list.size(); ++i) found.push_back(list[i].*member);
    CHECK(found == values);
}

} // namespace release1
