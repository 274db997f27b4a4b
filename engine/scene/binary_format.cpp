#include "binary_format.h"

#include "binary_archive.h"
#include "pieces.h"
#include "problems.h"
#include "text.h"

#include <fmt/core.h>

#include <array>

namespace topple::scene {
namespace {

/// The first byte is not text in any encoding that we read, and the last shows a transfer that changed line ends.
constexpr std::string_view magic = "\x89TOPPLE\n";
constexpr std::size_t checksumBytes = 4;
constexpr std::size_t lengthBytes = 8;
constexpr std::size_t frameBytes = magic.size() + checksumBytes + lengthBytes;
constexpr std::uint8_t endOfRecord = 0;

std::string littleEndian(std::uint64_t number, std::size_t size) {
    std::string bytes;
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
    return bytes;
}

/// The archive inside a file whose length and checksum are right.
std::string_view unframe(std::string_view file) {
    if (file.size() > limits::fileBytes) {
        throw Error(fmt::format("the file is over the limit of {} MiB", limits::fileBytes >> 20U));
    }
    if (file.size() < frameBytes) throw Error("the file has been cut short; export it again");
    const std::string_view checked = file.substr(magic.size() + checksumBytes);
    if (!checked.starts_with(littleEndian(file.size(), lengthBytes))) {
        throw Error("the file is not as long as it says, so it has been cut short or changed; export it again");
    }
    if (file.substr(magic.size(), checksumBytes) != littleEndian(crc32(checked), checksumBytes)) {
        throw Error("the file's checksum is wrong, so it has been changed or damaged; export it again");
    }
    return file.substr(frameBytes);
}

template <class Record>
void writeKeys(BinaryOutput& out) {
    out.count(fieldsOf<Record>().size());
    for (const Field<Record>& field : fieldsOf<Record>()) out(field.key);
}

template <class Record>
void writeFields(BinaryOutput& out, const Scene& scene, const Record& record) {
    std::uint8_t tag = endOfRecord;
    for (const Field<Record>& field : fieldsOf<Record>()) {
        ++tag;
        if (!field.appliesTo(record)) continue;
        const Value value = field.get(record);
        if (!std::is_same_v<Record, Settings> && !field.required && field.isDefault(value)) continue;
        out(tag);
        saveValue(out, scene, field, value);
    }
    out(endOfRecord);
}

template <class Records>
void writeRecords(BinaryOutput& out, const Scene& scene, const Records& records) {
    out.count(records.size());
    for (const auto& record : records) {
        out(record.id);
        writeFields(out, scene, record);
        if constexpr (requires { record.shapes; }) writeRecords(out, scene, record.shapes);
    }
}

void writePieces(BinaryOutput& out, const Scene& scene) {
    for (const Body& body : scene.bodies) {
        for (std::size_t i = 0; i < body.shapes.size(); ++i) {
            if (body.shapes[i].type != ShapeType::Polygon) continue;
            try {
                const Shared<Region> pieces = piecesOf(scene, body.shapes[i]);
                if (pieces->size() > limits::items) throw Error(fmt::format("it has over {} pieces", limits::items));
                out(*pieces);
            } catch (const Error& error) {
                throw Error(Problem{.kind = Kind::Shape, .id = shapeName(body, i), .cause = error.what()}.message());
            }
        }
    }
}

class Reader {
public:
    Scene read(std::string_view archive) {
        BinaryInput file(archive);
        requireReadable(take<std::int64_t>(file));
        section(file, "space", [&](BinaryInput& in) { fields(in, take<Keys>(in), Kind::Space, "", scene_.space); });
        forEachList(scene_, [&]<class Record>(std::string_view key, Kind kind, List<Record>& list) {
            section(file, key, [&](BinaryInput& in) {
                const auto keys = take<Keys>(in);
                if (kind == Kind::Body) in(shapeKeys_);
                list = List<Record>(records<Record>(in, keys, kind, limits::records));
            });
        });
        section(file, "pieces", [&](BinaryInput& in) { pieces(in); });
        BinaryInput::require(file.atEnd());
        linker_.finish();
        return scene_;
    }

private:
    using Keys = std::vector<std::string_view>;

    template <class Read>
    static void section(BinaryInput& file, std::string_view name, const Read& readContent) {
        BinaryInput::require(take<std::string_view>(file) == name);
        BinaryInput in(take<std::string_view>(file));
        readContent(in);
        BinaryInput::require(in.atEnd());
    }

    [[noreturn]] static void refuse(Kind kind, const std::string& id, std::string_view key, const char* cause) {
        throw Error(Problem{.kind = kind, .id = id, .field = std::string(key), .cause = cause}.message());
    }

    template <class Record>
    std::vector<Record> records(BinaryInput& in, const Keys& keys, Kind kind, std::size_t most) {
        std::vector<Record> found(in.count(most));
        for (Record& record : found) {
            in(record.id);
            try {
                record.key = linker_.define(kind, record.id);
            } catch (const Error& error) {
                refuse(kind, record.id, "id", error.what());
            }
            fields(in, keys, kind, record.id, record);
            if constexpr (std::is_same_v<Record, Body>) {
                record.shapes = records<Shape>(in, shapeKeys_, Kind::Shape, limits::shapes - shapeCount_);
                shapeCount_ += record.shapes.size();
            }
        }
        return found;
    }

    template <class Record>
    void fields(BinaryInput& in, const Keys& keys, Kind kind, const std::string& id, Record& record) {
        const Field<Record>* last = nullptr;
        for (auto tag = take<std::uint8_t>(in); tag != endOfRecord; tag = take<std::uint8_t>(in)) {
            const Field<Record>* field = tag <= keys.size() ? findField(record, keys[tag - 1]) : nullptr;
            // A type that came late could make a value that was checked for another type out of range.
            BinaryInput::require(field && (!last || field != fieldsOf<Record>().data()));
            try {
                field->set(record, loadValue(in, linker_, *field));
            } catch (const Error& error) {
                refuse(kind, id, field->key, error.what());
            }
            last = field;
        }
        for (const Field<Record>& field : fieldsOf<Record>()) {
            if (!field.required || !field.appliesTo(record)) continue;
            const Value value = field.get(record);
            if (field.isDefault(value) && !field.check(value).empty()) refuse(kind, id, field.key, "is missing");
        }
    }

    void pieces(BinaryInput& in) {
        auto baked = std::make_shared<BakedPieces>();
        for (const Body& body : scene_.bodies) {
            for (const Shape& shape : body.shapes) {
                if (shape.type != ShapeType::Polygon) continue;
                const Shared<Region> pieces = take<Region>(in);
                BinaryInput::require(findField(shape, "holes")->check(pieces).empty());
                baked->byShape[shape.key] = {shape.outline, shape.holes, shape.simplify, shape.decomposition, pieces};
            }
        }
        scene_.baked = std::move(baked);
    }

    Scene scene_;
    Linker linker_{scene_};
    Keys shapeKeys_;
    std::size_t shapeCount_ = 0;
};

} // namespace

std::uint32_t crc32(std::string_view bytes) {
    static constexpr auto remainders = [] {
        std::array<std::uint32_t, 256> table{};
        for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
            std::uint32_t rest = byte;
            for (int bit = 0; bit < 8; ++bit) rest = rest >> 1U ^ ((rest & 1U) != 0 ? 0xEDB88320U : 0U);
            table[byte] = rest;
        }
        return table;
    }();
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) crc = crc >> 8U ^ remainders[(crc ^ static_cast<unsigned char>(byte)) & 0xFFU];
    return ~crc;
}

bool looksBinary(std::string_view bytes) {
    return !bytes.empty() && magic.starts_with(bytes.substr(0, magic.size()));
}

Scene readBinary(std::string_view bytes) {
    return Reader().read(unframe(bytes));
}

std::string writeBinary(const Scene& scene) {
    BinaryOutput file;
    const auto section = [&](std::string_view name, const auto& writeContent) {
        BinaryOutput out;
        writeContent(out);
        file(name);
        file(out.bytes());
    };
    file(formatVersion);
    section("space", [&](BinaryOutput& out) {
        writeKeys<Settings>(out);
        writeFields(out, scene, scene.space);
    });
    forEachList(scene, [&]<class Record>(std::string_view key, Kind kind, const List<Record>& list) {
        section(key, [&](BinaryOutput& out) {
            writeKeys<Record>(out);
            if (kind == Kind::Body) writeKeys<Shape>(out);
            writeRecords(out, scene, list);
        });
    });
    section("pieces", [&](BinaryOutput& out) { writePieces(out, scene); });

    const std::string checked = littleEndian(frameBytes + file.bytes().size(), lengthBytes).append(file.bytes());
    return std::string(magic) + littleEndian(crc32(checked), checksumBytes) + checked;
}

} // namespace topple::scene
