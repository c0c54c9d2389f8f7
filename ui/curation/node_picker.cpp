#include "ui/curation/node_picker.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>

#include "ui/theme/widgets.h"

namespace taxo::ui {
namespace {

constexpr std::size_t kRows = 50;
constexpr int kRowHeight = 26;

}  // namespace

NodePicker::NodePicker(Session& session, std::vector<NodeId> offered)
    : session_(session), offered_(std::move(offered)) {
    box_->setPlaceholderText(tr("Type parts of a path"));
    box_->setAccessibleName(tr("Find a path"));
    box_->installEventFilter(this);
    list_->setAccessibleName(tr("Paths found"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setTextElideMode(Qt::ElideLeft);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    makeColumn(this, {box_, list_});
    setFocusProxy(box_);
    connect(box_, &QLineEdit::textChanged, this, &NodePicker::search);
    connect(list_, &QListWidget::currentRowChanged, this, &NodePicker::chosenChanged);
    connect(list_, &QListWidget::itemDoubleClicked, this,
            [this] { pick(QApplication::keyboardModifiers()); });
    search();
}

std::optional<NodeId> NodePicker::chosen() const {
    if (!list_->currentItem()) return std::nullopt;
    return NodeId{list_->currentItem()->data(Qt::UserRole).toLongLong()};
}

void NodePicker::search() {
    const Taxonomy& taxonomy = session_.taxonomy();
    const bool offering = box_->text().isEmpty() && !offered_.empty();
    list_->clear();
    for (const NodeId id :
         offering ? offered_
                  : taxonomy.ids(session_.state().finder->find(box_->text().toStdString(), kRows))) {
        const auto node = taxonomy.find(id);
        if (!node && id != kRootId) continue;
        auto* item = new QListWidgetItem(node ? pathText(taxonomy, *node) : tr("The top level"), list_);
        item->setData(Qt::UserRole, static_cast<qlonglong>(id));
        item->setSizeHint({0, kRowHeight});
    }
    // The first node of the tree is nobody's choice.
    if (offering || !box_->text().isEmpty()) list_->setCurrentRow(0);
}

void NodePicker::pick(Qt::KeyboardModifiers modifiers) {
    if (const auto node = chosen()) emit picked(*node, modifiers.testFlag(Qt::ShiftModifier));
}

bool NodePicker::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress) return QWidget::eventFilter(watched, event);
    const auto* press = static_cast<QKeyEvent*>(event);
    switch (press->key()) {
        case Qt::Key_Up:
        case Qt::Key_Down:
        case Qt::Key_PageUp:
        case Qt::Key_PageDown:
            return QApplication::sendEvent(list_, event);
        case Qt::Key_Return:
        case Qt::Key_Enter:
            pick(press->modifiers());
            return true;
        default:
            return false;
    }
}

void pickNode(Session& session, QWidget* parent, const QString& question, const QString& hint,
              std::vector<NodeId> offered, const std::function<void(NodeId, bool)>& take) {
    auto* popup = new QDialog(parent, Qt::Popup);
    popup->setAttribute(Qt::WA_DeleteOnClose);
    popup->setAccessibleName(question);
    setSurface(popup, Surface::Card);
    auto* picker = new NodePicker(session, std::move(offered));
    makeColumn(popup,
               {makeParagraph(question, Type::Strong), picker, makeLabel(hint, Type::Small, Tone::Muted)},
               12);
    QObject::connect(picker, &NodePicker::picked, popup, [popup, take](NodeId node, bool adding) {
        popup->accept();
        take(node, adding);
    });
    const QRect window = parent->window()->geometry();
    popup->setGeometry(window.center().x() - 300, window.top() + 110, 600, 400);
    popup->show();
    picker->setFocus();
}

}  // namespace taxo::ui
