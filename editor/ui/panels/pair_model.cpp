#include "pair_model.h"

#include "event_filter.h"
#include "field_text.h"
#include "open_level.h"
#include "qt_text.h"

namespace topple {
namespace {

QString sideName(Vec2 facing) {
    const std::array sides{PairModel::tr("right"),       PairModel::tr("bottom right"), PairModel::tr("bottom"),
                           PairModel::tr("bottom left"), PairModel::tr("left"),         PairModel::tr("top left"),
                           PairModel::tr("top"),         PairModel::tr("top right")};
    return sides[static_cast<std::size_t>(std::lround(angleOf(facing) * 4 / pi) + 8) % sides.size()];
}

QString featureName(const Feature& feature, const QString& owner) {
    const QString form = feature.form == Feature::Form::Edge     ? PairModel::tr("%1 edge of %2")
                         : feature.form == Feature::Form::Corner ? PairModel::tr("%1 corner of %2")
                                                                 : PairModel::tr("%1 curve of %2");
    return form.arg(sideName(feature.facing), owner);
}

AxisRow rowOf(const SeparatingAxis& axis, const QStringList& names) {
    using enum SeparatingAxis::Source;
    // From where the earlier of the two starts, since the world's origin would only add digits.
    const double start = std::min(axis.first.min, axis.second.min);
    const auto span = [&](AxisSpan of) {
        return PairModel::tr("%1 to %2").arg(fixedText(of.min - start, 0), fixedText(of.max - start, 0));
    };
    const bool apart = axis.gap() > 0;
    return {axis.source == NearestVertices ? PairModel::tr("Nearest vertices")
                                           : PairModel::tr("Edge of %1").arg(names[axis.source == FirstEdge ? 0 : 1]),
            PairModel::tr("%1°").arg(fixedText(angleOf(axis.direction) * 180 / pi, 0)),
            span(axis.first),
            span(axis.second),
            (apart ? PairModel::tr("gap %1") : PairModel::tr("overlap %1")).arg(fixedText(std::abs(axis.gap()), 2)),
            apart};
}

QVariantMap contactRow(const PairContact& each, const QStringList& names) {
    const int lead = each.features[0].form == Feature::Form::Edge ? 1 : 0;
    const QString features =
        PairModel::tr("%1 on %2")
            .arg(featureName(each.features[lead], names[lead]), featureName(each.features[1 - lead], names[1 - lead]));
    return {{"features", sentence(features)},
            {"depth", fixedText(each.contact.penetration, 2)},
            {"normal", fixedText(each.contact.normalImpulse, 2)},
            {"tangent", fixedText(each.contact.tangentImpulse, 2)}};
}

QString summaryOf(const PairStudy& study) {
    const double distance = study.separation.distance();
    const QString amount = fixedText(std::abs(distance), 2);
    QString verdict = std::abs(distance) < 0.005 ? PairModel::tr("touch")
                      : distance > 0             ? PairModel::tr("are %1 px apart").arg(amount)
                                                 : PairModel::tr("overlap by %1 px").arg(amount);
    const auto [first, second] = study.pieceCounts;
    if (first + second == 2) return verdict;
    return PairModel::tr("%1, at the nearest of their %2 and %3 convex pieces").arg(verdict).arg(first).arg(second);
}

} // namespace

void PairModel::refresh() {
    const Monitor& monitor = level()->monitor();
    std::vector<AxisRow> rows;
    QStringList names;
    QString summary;
    QVariantList contacts;
    if (const auto& study = monitor.study()) {
        for (const Ref ref : study->pair) names << toQString(idOf(level()->bench().index().scene(), ref));
        for (const SeparatingAxis& axis : study->separation.axes) rows.push_back(rowOf(axis, names));
        rows[study->separation.deciding].deciding = true;
        for (const PairContact& each : study->contacts) contacts << contactRow(each, names);
        summary = summaryOf(*study);
    }
    show(std::move(rows));
    if (std::tie(names, summary, contacts) != std::tie(names_, summary_, contacts_)) {
        std::tie(names_, summary_, contacts_) = std::tie(names, summary, contacts);
        emit changed();
    }
    const int only = monitor.onlyAxis ? static_cast<int>(*monitor.onlyAxis) : -1;
    if (std::exchange(onlyAxis_, only) != only) emit onlyAxisChanged();
}

void PairModel::show(std::vector<AxisRow> rows) {
    if (rows == rows_) return;
    const bool resized = rows.size() != rows_.size();
    if (resized) beginResetModel();
    rows_ = std::move(rows);
    resized ? endResetModel() : emit dataChanged(index(0), index(rowCount() - 1));
}

void PairModel::setOnlyAxis(int row) {
    if (!level() || row == onlyAxis_) return;
    level()->act([&](Workbench&) {
        level()->monitor().onlyAxis = row < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(row));
    });
}

} // namespace topple
