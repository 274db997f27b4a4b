#pragma once

#include "scene_limits.h"
#include "value_codec.h"

#include <cereal/archives/portable_binary.hpp>

#include <array>
#include <istream>
#include <sstream>

// cereal's portable binary archive, with counts of our own: cereal allocates whatever a count in the file asks for.
namespace topple::scene {

class BinaryOutput {
public:
    BinaryOutput() : archive_(stream_, cereal::PortableBinaryOutputArchive::Options::LittleEndian()) {}

    template <class T>
        requires std::is_arithmetic_v<T>
    void operator()(T number) {
        archive_(number);
    }

    void operator()(Vec2 vector) { archive_(vector.x, vector.y); }

    void operator()(std::string_view text) {
        count(text.size());
        archive_(cereal::binary_data(text.data(), text.size()));
    }

    void operator()(const Quantity& quantity) {
        (*this)(std::holds_alternative<Vec2>(quantity));
        std::visit(*this, quantity);
    }

    void operator()(const std::string& text) { (*this)(std::string_view(text)); }

    void operator()(const CueLines& text) { (*this)(text.lines); }

    void operator()(const Tagged& tagged) {
        (*this)(tagged.tag);
        (*this)(tagged.text);
    }

    void operator()(const Datum& datum) {
        (*this)(static_cast<std::uint8_t>(datum.index()));
        std::visit(*this, datum);
    }

    template <class T>
    void operator()(const std::vector<T>& items) {
        count(items.size());
        for (const T& item : items) (*this)(item);
    }

    template <class T>
    void operator()(const Dictionary<T>& dictionary) {
        count(dictionary.entries.size());
        for (const auto& [name, value] : dictionary.entries) {
            (*this)(name);
            (*this)(value);
        }
    }

    void count(std::size_t size) { archive_(static_cast<std::uint32_t>(size)); }
    std::string_view bytes() const { return stream_.view(); }

private:
    std::ostringstream stream_;
    cereal::PortableBinaryOutputArchive archive_;
};

/// Throws Error rather than read past the end of its bytes, which must outlive it.
class BinaryInput {
public:
    explicit BinaryInput(std::string_view bytes) : buffer_(bytes), stream_(&buffer_), archive_(stream_) {}

    template <class T>
        requires std::is_arithmetic_v<T>
    void operator()(T& number) {
        require(sizeof(T) <= buffer_.left());
        archive_(number);
    }

    /// Any byte but 0 and 1 would be undefined as a bool.
    void operator()(bool& flag) { flag = take<std::uint8_t>(*this) != 0; }

    void operator()(Vec2& vector) { vector = {take<double>(*this), take<double>(*this)}; }
    void operator()(std::string_view& text) { text = buffer_.skip(count(limits::fileBytes, 1)); }
    void operator()(std::string& text) { text = take<std::string_view>(*this); }

    void operator()(Quantity& quantity) {
        quantity = take<bool>(*this) ? Quantity(take<Vec2>(*this)) : Quantity(take<double>(*this));
    }

    void operator()(CueLines& text) { (*this)(text.lines); }
    void operator()(Tagged& tagged) { tagged = {take<std::string>(*this), take<std::string>(*this)}; }

    void operator()(Datum& datum) {
        const std::array<Datum, std::variant_size_v<Datum>> blanks{false, 0.0, std::string(), Vec2(), Tagged()};
        const auto alternative = take<std::uint8_t>(*this);
        require(alternative < blanks.size());
        datum = blanks.at(alternative);
        std::visit(*this, datum);
    }

    template <class T>
    void operator()(std::vector<T>& items) {
        items.resize(count(limits::items, std::is_same_v<T, Vec2> ? sizeof(Vec2) : countBytes));
        for (T& item : items) (*this)(item);
    }

    template <class T>
    void operator()(Dictionary<T>& dictionary) {
        dictionary.entries.resize(count(limits::records, countBytes + 1));
        for (auto& [name, value] : dictionary.entries) {
            (*this)(name);
            (*this)(value);
        }
    }

    /// Reads a count of things that each take at least `bytesEach`.
    std::size_t count(std::size_t most, std::size_t bytesEach = countBytes) {
        const std::size_t size = take<std::uint32_t>(*this);
        require(size <= most && size <= buffer_.left() / bytesEach);
        return size;
    }

    bool atEnd() const { return buffer_.left() == 0; }

    static void require(bool wellFormed) {
        if (!wellFormed) throw Error("the file is malformed; export it again");
    }

private:
    static constexpr std::size_t countBytes = sizeof(std::uint32_t);

    class Buffer : public std::streambuf {
    public:
        explicit Buffer(std::string_view bytes) {
            // cereal's first byte gives the byte order.
            require(!bytes.empty());
            // A streambuf wants char* even for what it only reads.
            char* first = const_cast<char*>(bytes.data());
            setg(first, first, first + bytes.size());
        }
        std::size_t left() const { return egptr() - gptr(); }
        std::string_view skip(std::size_t size) {
            setg(eback(), gptr() + size, egptr());
            return {gptr() - size, size};
        }
    };

    Buffer buffer_;
    std::istream stream_;
    cereal::PortableBinaryInputArchive archive_;
};

} // namespace topple::scene
