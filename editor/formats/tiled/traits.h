#pragma once

#include "budget.h"
#include "import_job.h"
#include "map.h"
#include "vocabulary.h"

#include <set>

namespace topple::tiled {

/// What all the Traits of one import share.
class Glossary {
public:
    explicit Glossary(ImportJob& job);

    /// Counts memory that is about to be copied from a tile to one of its many uses.
    void willCopy(std::size_t bytes) { copies_.spend(static_cast<double>(bytes)); }
    /// The map's own name for one of our words.
    std::string nameFor(std::string_view word) const;
    /// Stands in for the record that an object becomes, until `settle`.
    Key keyFor(ObjectId object);
    ObjectId objectFor(Key standIn) const { return objects_.at(standIn); }
    /// Points every reference to an object at its record, or at nothing.
    void settle(const std::map<ObjectId, Key>& records);

private:
    friend class Traits;

    ImportJob& job_;
    std::map<std::string, std::string, std::less<>> names_;
    std::map<ObjectId, Key> standIns_;
    std::map<Key, ObjectId> objects_;
    std::map<std::pair<Kind, std::string>, Key> named_;
    UniqueNames fluidIds_;
    std::set<std::string> complaints_;
    Budget copies_ = Budget::copiedBytes();
};

/// The properties of one thing in a map, read as physics. What is not taken for physics is left as custom.
/// A value that will not do gets a notice, and is not taken.
class Traits {
public:
    /// `subject` starts its notices. Of `own`, the first that has a name gives its value. `layer` gives physics alone.
    Traits(Glossary& glossary, std::string subject, std::vector<const Properties*> own,
           const Properties* layer = nullptr);

    bool has(std::string_view word) const;
    std::optional<bool> flag(std::string_view word);
    std::optional<std::string> text(std::string_view word);
    ObjectId object(std::string_view word);

    /// Sets the fields that these words stand for.
    template <class Record>
    void fill(Record& record, words::List list) {
        for (const std::string_view word : list)
            if (const auto* field = scene::findField(record, words::keyOf(word)))
                if (std::optional<scene::Value> value = valueFor(word, *field)) field->set(record, std::move(*value));
    }

    /// Sets its material, filter, fluid and whether it is a sensor.
    void dress(scene::Shape& shape);
    Key group();
    Key compound();
    /// Those of its class, if it has one, and of the list "cbTypes".
    std::vector<Key> cbTypes(const std::string& type);
    /// Takes all that a layer passes on to what is in it.
    void dropPhysics();
    /// All of its own that has not been taken.
    std::vector<scene::Property> custom();

private:
    const Value* find(const std::string& name) const;
    template <class T>
    std::optional<T> take(const std::string& name);
    /// By what follows the name and a dot.
    Properties takeMembers(const std::string& name);
    std::optional<scene::Value> valueFor(std::string_view word, const scene::FieldInfo& field);
    std::optional<scene::Value> convert(const std::string& name, const scene::FieldInfo& field);
    std::vector<scene::Property> asCustom(const Properties& properties);
    Key material();
    Key fluid();
    void complain(const std::string& name, const std::string& cause);

    Glossary& glossary_;
    std::string subject_;
    std::vector<const Properties*> own_;
    const Properties* layer_;
    std::set<std::string> taken_;
};

} // namespace topple::tiled
