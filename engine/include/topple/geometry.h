#pragma once

#include <topple/math.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// Outlines: measuring, making, repairing, combining and cutting them. Lengths are in pixels.
//
// A function that takes a Region and returns rings or points throws Error for a coordinate that is not finite or lies
// beyond `maxCoordinate`, and for more than `maxCrossings` crossings. Results are the same on every platform.
namespace topple {

/// A closed chain of points in pixels. The last point joins the first.
using Ring = std::vector<Vec2>;
/// An area bounded by rings and filled even-odd, so holes, self-crossings and either winding are all allowed.
using Region = std::vector<Ring>;

/// How far from the origin an outline may reach along either axis, in pixels.
inline constexpr double maxCoordinate = 1e9;
/// How many times the edges of one outline may cross each other.
inline constexpr std::size_t maxCrossings = 250'000;

/// The way a ring runs on screen.
enum class Winding : std::uint8_t { None, Clockwise, Anticlockwise };

enum class Decomposition : std::uint8_t {
    Convex,     ///< Few pieces, none with a dent.
    Triangular, ///< The constrained Delaunay triangles.
    Monotone,   ///< Pieces that a horizontal line enters at most once.
    Simple,     ///< Pieces without holes or crossings, which may touch themselves.
};

/// How `inflate` fills the gap that opens at a corner.
enum class Corner : std::uint8_t {
    Round, ///< An arc, true to 1% of the distance.
    Sharp, ///< The edges meet in a point, which is cut off at twice the distance.
};

// Measuring

/// Square pixels; positive when the ring runs clockwise on screen.
double signedArea(std::span<const Vec2> ring);

/// The square pixels that the region fills.
double area(const Region& region);

/// The sign of `signedArea`.
Winding winding(std::span<const Vec2> ring);

/// The least box around the points; an empty box if there are none.
Aabb bounds(std::span<const Vec2> points);
Aabb bounds(const Region& region);

/// Whether the point lies in the filled area or on a ring.
bool contains(std::span<const Vec2> ring, Vec2 point);
bool contains(const Region& region, Vec2 point);

/// Whether the ring bounds a convex area, in either winding. Repeated and collinear points are allowed.
bool isConvex(std::span<const Vec2> ring);

/// Whether the ring runs down once and up once, so that a horizontal line enters it at most once.
bool isMonotone(std::span<const Vec2> ring);

/// Whether the ring has an area and neither crosses nor touches itself. Immediate repeats of a point are allowed.
/// Throws Error for a coordinate out of range.
bool isSimple(std::span<const Vec2> ring);

/// The points where the region's rings pass through themselves or each other, from top to bottom.
/// Rings that only touch, or that run along each other, do not cross there.
std::vector<Vec2> crossings(const Region& region);

// Making. Outer rings run clockwise. Each function throws Error for a number that is not finite, or a size of 0 or
// less.

/// The rectangle with (x, y) as its top left corner.
Ring rect(double x, double y, double width, double height);

/// The rectangle centred on the origin.
Ring box(double width, double height);

/// `sides` points (3 to 1,000,000) around an ellipse centred on the origin, the first `angle` radians clockwise of +x.
Ring regular(double xRadius, double yRadius, int sides, double angle = 0);

/// The corners of the least convex area around the points; empty if they lie on one line.
/// Throws Error for a coordinate out of range.
Ring convexHull(std::span<const Vec2> points);

/// The area that a round brush of the given width paints along an open path, as from `clean`.
Region stroke(std::span<const Vec2> path, double width);

/// The part of `within` where `field` is 0 or less, as from `clean`, by marching squares. The field is sampled on a
/// grid whose cells are at most `cellSize` wide and high, and is taken to be linear between samples. Throws Error for
/// an empty box, a grid of more than 2^29 samples, or a sample that is NaN.
Region marchingSquares(const std::function<double(Vec2)>& field, const Aabb& within, double cellSize);

/// The area of an image whose alpha is `threshold` or more, as from `clean`. `alpha` holds the rows from the top, each
/// of `width` bytes. Pixel (x, y) spans x to x + 1, and the area holds the centres of just the opaque pixels.
/// Throws Error unless `alpha` is a whole number of rows, or if the contours are more than 4,000,000 pixels long.
Region marchingSquares(std::span<const std::uint8_t> alpha, std::size_t width, std::uint8_t threshold = 128);

// Repairing and cutting up

/// The true boundary of the filled area: simple rings that meet only at shared vertices, with no vertex in the middle
/// of a straight run but for those. Outer rings run clockwise and holes anticlockwise, so the solid lies towards
/// `perp(b - a)` of each edge from a to b. Vertices that remain keep their bits, unless two are a hair apart:
/// within about a millionth of a pixel, which grows to 1/4096 px at `maxCoordinate`.
Region clean(const Region& region);

/// The separate parts of the filled area, as from `clean`. Each has its outer ring first, then its holes.
/// Parts that touch only at points are separate.
std::vector<Region> islands(const Region& region);

/// Cuts the region into clockwise pieces of the given kind, which cover it without overlap.
/// Pieces that share an edge share both its ends, bit for bit, so a piece may have a vertex on a straight side.
/// A region that is one convex ring is its own convex piece, less its repeated and collinear points.
std::vector<Ring> decompose(const Region& region, Decomposition kind = Decomposition::Convex);

/// Drops vertices while each boundary stays within `tolerance` pixels of the other, and never adds a crossing.
/// The result is as from `clean`. A ring no wider than `tolerance` in any direction may vanish; a thin wall does not.
/// Throws Error unless the tolerance is finite and 0 or more.
Region simplify(const Region& region, double tolerance);

// Combining. Each result is as from `clean`.

/// The area in `a` or in `b`.
Region unite(const Region& a, const Region& b);

/// The area in any of them. They are joined by halves, so the work grows as n log n.
Region uniteAll(std::span<const Region> regions);

/// The area in `a` and not in `b`.
Region subtract(const Region& a, const Region& b);

/// The area in both `a` and `b`.
Region intersect(const Region& a, const Region& b);

/// The islands that are left when the region is cut along the whole line through `a` and `b`.
/// Those on the side towards `perp(b - a)` come first. Throws Error if the two points are the same.
std::vector<Region> cut(const Region& region, Vec2 a, Vec2 b);

/// Moves the boundary outwards by `distance` pixels, or inwards if that is negative.
/// Throws Error if the distance is not finite, or takes the region out of range.
Region inflate(const Region& region, double distance, Corner corner = Corner::Round);

} // namespace topple
