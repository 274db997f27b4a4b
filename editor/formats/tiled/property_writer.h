#pragma once

#include "export_job.h"
#include "map.h"
#include "vocabulary.h"

namespace topple::tiled {

/// Puts records' settings into properties, in the words that an import reads.
class PropertyWriter {
public:
    /// `objects` has the object of each body, joint and image.
    PropertyWriter(ExportJob& job, const std::map<Key, ObjectId>& objects) : job_(job), objects_(objects) {}

    /// Those that are not at their defaults, and those that an import would otherwise guess.
    template <class Record>
    void fields(Properties& properties, const Record& record, words::List list) const {
        for (const std::string_view word : list) {
            const auto* field = scene::findField(record, words::keyOf(word));
            if (!field) continue;
            const scene::Value value = field->get(record);
            if (value != field->fallback || isAlwaysWritten(word)) put(properties, std::string(word), *field, value);
        }
    }

    /// A shape's material, filter, fluid and whether it is a sensor.
    void surface(Properties& properties, const scene::Shape& shape) const;
    void group(Properties& properties, Key key) const;
    void compound(Properties& properties, Key key) const;
    /// The first is its class.
    void cbTypes(Object& object, const std::vector<Key>& keys) const;
    void custom(Properties& properties, Ref owner, const std::vector<scene::Property>& all) const;

private:
    static bool isAlwaysWritten(std::string_view word);
    ObjectId objectOf(Key key) const;
    void put(Properties& properties, const std::string& name, const scene::FieldInfo& field,
             const scene::Value& value) const;

    ExportJob& job_;
    const std::map<Key, ObjectId>& objects_;
};

} // namespace topple::tiled
