// What the classes of a level stand for.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/level/object.hpp"
#include "io/level/remarks.hpp"

namespace sidestep::foreign {

/// What the option `roles` makes of some tiles or an IntGrid value.
struct CellRole {
  Role role = Role::ignore;
  Terrain terrain{};

  /// Its cells make one object, such as a goal or some coins.
  [[nodiscard]] bool is_object() const { return role != Role::wall && role != Role::ignore && role < Role::slow; }
  [[nodiscard]] bool is_solid() const { return role == Role::wall || role == Role::window; }
};

/// What the option `roles` makes of an object's property.
struct PropertyRole {
  bool is_ignored = false;
  /// The key that it stands for, if that is not its own name.
  std::string key{};
  bool is_in_pixels = false;
};

/// A class has the role that the option `roles` gives it, or the role that it is named after, in any letter case.
/// The option may narrow a class, as in Item:Rifle, and give a role its setting, as in slow:3. It may also name a
/// layer, a tile, a property, or with `*` all the classes that are left.
class Roles {
 public:
  /// Fails if the option names an unknown role.
  Roles(const Source& source, const LoadOptions& options);

  /// Sets the object's role, if its class or its layer has one.
  void assign(LevelObject& object);
  /// For an object that nothing else has given a role: its name may say "wall", `*` may have a role, or its class
  /// may be named after a role of dungeons.
  void assign_rest(LevelObject& object);

  /// Nothing unless the option gives this name a role that cells can have. `own` is the cells' own value for the
  /// role's setting, where the option gives none.
  [[nodiscard]] std::optional<CellRole> of_cells(std::string_view name, std::string_view own = "");
  [[nodiscard]] std::optional<PropertyRole> of_property(const LevelObject& object, const Property& property);
  /// Whether the option says that all the floor is on this layer.
  [[nodiscard]] bool is_walkable_layer(std::string_view name);

  /// The option that gives a name this role. A name that cannot be typed is left to `*`.
  [[nodiscard]] Ambiguity::Setting setting(std::string_view name, std::string_view role) const;

  /// Names what the option gives a role to, and was never met.
  void remark_on_unused(Remarks& remarks) const;

 private:
  struct Given {
    std::string spelling;
    std::optional<Role> role{};
    Properties setting{};
    std::optional<PropertyRole> property{};
    bool is_walkable = false;
    bool is_used = false;
  };

  [[nodiscard]] static Given parse(const std::string& name, std::string_view text);
  /// The name's entry, which then counts as used. Null unless there is one that `is_fit`.
  template <typename Test>
  [[nodiscard]] const Given* use(std::string_view name, Test is_fit);
  void apply(std::string_view name, LevelObject& object);

  /// By folded name.
  std::map<std::string, Given> given_;
};

/// The property that holds the role's setting, such as `cost`. Empty if it has none.
[[nodiscard]] std::string_view setting_of(Role role);

/// The object that some painted cells make.
[[nodiscard]] LevelObject object_of_cells(std::string name, Role role, Cells cells, Place place);

}  // namespace sidestep::foreign
