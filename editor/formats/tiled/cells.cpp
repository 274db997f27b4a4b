#include "cells.h"

#include "text.h"

#include <QByteArray>
#include <QtEndian>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

namespace topple::tiled {
namespace {

using Gids = std::vector<std::uint32_t>;

constexpr std::int64_t mostGid = 0xFFFFFFFF;
constexpr std::int64_t reach = 1 << 24; ///< Cells from the origin.

/// These two give how many bytes they wrote, or nothing if the data is damaged or does not fit.
std::optional<std::size_t> inflateInto(QByteArray& out, const QByteArray& packed) {
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(packed.constData());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    constexpr int eitherHeader = 32;
    if (inflateInit2(&stream, MAX_WBITS + eitherHeader) != Z_OK) return {};
    const bool whole = ::inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return whole ? std::optional<std::size_t>(stream.total_out) : std::nullopt;
}

std::optional<std::size_t> unzstdInto(QByteArray& out, const QByteArray& packed) {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.constData(), packed.size());
    return ZSTD_isError(size) != 0 ? std::nullopt : std::optional(size);
}

Gids fromBase64(const Element& at, const std::string& text, const std::string& compression, std::size_t count) {
    QByteArray bytes = QByteArray::fromBase64(QByteArray::fromRawData(text.data(), std::ssize(text)));
    if (!compression.empty()) {
        if (compression != "zlib" && compression != "gzip" && compression != "zstd")
            at.fail(fmt::format("the compression must be zlib, gzip or zstd, not {}", inQuotes(compression)));
        QByteArray unpacked(static_cast<qsizetype>(count * 4), 0);
        const auto size = compression == "zstd" ? unzstdInto(unpacked, bytes) : inflateInto(unpacked, bytes);
        if (!size) at.fail(fmt::format("the {} data is damaged, or holds over its {} cells", compression, count));
        bytes = unpacked.left(static_cast<qsizetype>(*size));
    }
    Gids gids(bytes.size() / 4);
    for (std::size_t i = 0; i < gids.size(); ++i) gids[i] = qFromLittleEndian<quint32>(bytes.constData() + 4 * i);
    return gids;
}

std::uint32_t gidOf(const Element& at, std::optional<double> number) {
    if (!number || *number < 0 || *number > mostGid || *number != std::floor(*number))
        at.fail(fmt::format("each cell must be a whole number from 0 to {}", mostGid));
    return static_cast<std::uint32_t>(*number);
}

/// `block` is a chunk, or all of the layer's data; `format` is what names the encoding.
Gids gidsOf(const Element& block, const Element& format, std::size_t count) {
    const std::string compression = format.text("compression");
    Gids gids;
    if (block.json()) {
        const auto data = block.json()->find("data");
        if (!data) return gids;
        if (data->type() == JsonType::String) return fromBase64(block, data->asString(), compression, count);
        for (const JsonValue item : data->items()) gids.push_back(gidOf(block, item.asNumber()));
        return gids;
    }
    const std::string encoding = format.text("encoding");
    if (encoding == "base64") return fromBase64(block, block.xml()->text, compression, count);
    if (encoding == "csv") {
        const std::string_view text = block.xml()->text;
        const std::size_t last = text.find_last_not_of(" \t\r\n") + 1;
        for (std::size_t start = 0; start < last && gids.size() <= count;) {
            const std::size_t end = std::min(text.find(',', start), last);
            gids.push_back(gidOf(block, numberIn(text.substr(start, end - start))));
            start = end + 1;
        }
    } else if (encoding.empty()) {
        for (const Element& tile : block.list("tile", {})) gids.push_back(tile.integer("gid", 0, mostGid));
    } else {
        format.fail(fmt::format("the encoding must be csv or base64, not {}", inQuotes(encoding)));
    }
    return gids;
}

/// That is how an infinite map holds a layer with nothing on it.
bool isBlank(const Element& data) {
    if (data.json()) return !data.has("data");
    return data.xml()->children.empty() && data.xml()->text.find_first_not_of(" \t\r\n") == std::string::npos;
}

} // namespace

std::vector<Cell> cellsOf(const Element& layer, Budget& budget) {
    const std::optional<Element> data = layer.xml() ? layer.child("data") : layer;
    std::vector<Cell> cells;
    if (!data) return cells;
    const auto read = [&](const Element& block, const Element& extent) {
        const std::int64_t left = extent.integer("x", -reach, reach);
        const std::int64_t top = extent.integer("y", -reach, reach);
        const std::int64_t width = extent.integer("width", 0, reach);
        const std::int64_t count = width * extent.integer("height", 0, reach);
        budget.spend(static_cast<double>(count));
        const Gids gids = count == 0 ? Gids() : gidsOf(block, *data, count);
        if (std::ssize(gids) > count) block.fail(fmt::format("the data holds over its {} cells", count));
        if (std::ssize(gids) < count) block.fail(fmt::format("the data holds {} of its {} cells", gids.size(), count));
        for (std::int64_t i = 0; i < count; ++i) {
            if ((gids[i] & ~flip::all) == 0) continue;
            cells.push_back({static_cast<int>(left + i % width), static_cast<int>(top + i / width), gids[i]});
        }
    };
    const std::vector<Element> chunks = data->list("chunk", "chunks");
    if (chunks.empty()) {
        if (!isBlank(*data)) read(*data, layer);
        return cells;
    }
    for (const Element& chunk : chunks) read(chunk, chunk);
    const auto place = [](const Cell& cell) { return std::pair(cell.y, cell.x); };
    std::ranges::sort(cells, {}, place);
    if (std::ranges::adjacent_find(cells, {}, place) != cells.end()) layer.fail("its chunks overlap");
    return cells;
}

} // namespace topple::tiled
