//! The words of team names. Stored tournaments depend on every word and its place: never edit them.

/// How a town's name starts.
#[rustfmt::skip]
pub(super) const TOWN_STARTS: [&str; 32] = [
    "Alder", "Amber", "Apple", "Ash", "Birch", "Bram", "Cedar", "Clay", "Clover", "Copper", "Elm",
    "Fern", "Flint", "Glen", "Hazel", "Heather", "High", "Holly", "Iron", "Lark", "Maple", "Marsh",
    "Mill", "Moss", "Oak", "Pine", "Red", "Rose", "Rowan", "Salt", "Silver", "Willow",
];

/// How a town's name ends.
#[rustfmt::skip]
pub(super) const TOWN_ENDS: [&str; 32] = [
    "bank", "borough", "bourne", "bridge", "brook", "bury", "by", "castle", "cliff", "combe",
    "croft", "dale", "field", "ford", "gate", "grove", "haven", "hurst", "ley", "mere", "minster",
    "moor", "port", "ridge", "stead", "stone", "ton", "vale", "water", "well", "wick", "wood",
];

/// What a town's team calls itself.
#[rustfmt::skip]
pub(super) const CREATURES: [&str; 256] = [
    "Aardvarks", "Adders", "Albatrosses", "Alligators", "Alpacas", "Anacondas", "Anteaters",
    "Antelopes", "Armadillos", "Auks", "Avocets", "Axolotls", "Badgers", "Bandicoots", "Barracudas",
    "Bats", "Beagles", "Bears", "Beetles", "Belugas", "Bilbies", "Bitterns", "Blackbirds",
    "Bluebirds", "Boars", "Bobcats", "Broncos", "Budgies", "Buffaloes", "Bulldogs", "Bullfrogs",
    "Bulls", "Bumblebees", "Butterflies", "Buzzards", "Caimans", "Camels", "Canaries", "Capybaras",
    "Caracals", "Cardinals", "Cassowaries", "Chameleons", "Cheetahs", "Chinchillas", "Chipmunks",
    "Cicadas", "Cobras", "Cockatoos", "Collies", "Colts", "Condors", "Cormorants", "Coyotes",
    "Crabs", "Cranes", "Crickets", "Crocodiles", "Crows", "Cuckoos", "Curlews", "Dachshunds",
    "Dalmatians", "Dingoes", "Dippers", "Dodos", "Dolphins", "Donkeys", "Dormice", "Doves",
    "Dragonflies", "Dragons", "Ducks", "Dugongs", "Eagles", "Echidnas", "Eels", "Egrets",
    "Elephants", "Emus", "Falcons", "Ferrets", "Finches", "Fireflies", "Flamingos", "Foxes",
    "Gannets", "Gazelles", "Geckos", "Geese", "Gibbons", "Giraffes", "Gnus", "Goats", "Godwits",
    "Gophers", "Goshawks", "Grasshoppers", "Grebes", "Greyhounds", "Griffins", "Grizzlies",
    "Guillemots", "Gulls", "Hamsters", "Hares", "Harriers", "Hawks", "Hedgehogs", "Herons",
    "Herrings", "Hippos", "Hoopoes", "Hornbills", "Hornets", "Hummingbirds", "Huskies", "Hyenas",
    "Ibexes", "Ibises", "Iguanas", "Impalas", "Jackals", "Jackdaws", "Jaguars", "Jays", "Jerboas",
    "Kakapos", "Kangaroos", "Keas", "Kestrels", "Kingfishers", "Kites", "Kiwis", "Koalas",
    "Kookaburras", "Krakens", "Ladybirds", "Lapwings", "Lemmings", "Lemurs", "Leopards", "Linnets",
    "Lions", "Lizards", "Llamas", "Lobsters", "Lorikeets", "Lynxes", "Macaws", "Magpies",
    "Mallards", "Mambas", "Mammoths", "Manatees", "Mantas", "Marlins", "Marmots", "Martens",
    "Meerkats", "Merlins", "Minnows", "Moles", "Mongooses", "Mustangs", "Narwhals", "Newts",
    "Nightingales", "Nightjars", "Numbats", "Nuthatches", "Ocelots", "Octopuses", "Okapis", "Orcas",
    "Orioles", "Ospreys", "Ostriches", "Otters", "Owls", "Oxen", "Oysters", "Pandas", "Pangolins",
    "Panthers", "Parrots", "Partridges", "Peacocks", "Pelicans", "Penguins", "Petrels", "Pheasants",
    "Phoenixes", "Pigeons", "Piranhas", "Platypuses", "Plovers", "Ponies", "Porcupines",
    "Porpoises", "Possums", "Puffins", "Pumas", "Pythons", "Quails", "Quetzals", "Quokkas",
    "Quolls", "Rabbits", "Raccoons", "Rams", "Ravens", "Rhinos", "Robins", "Rooks", "Salamanders",
    "Sandpipers", "Sardines", "Scorpions", "Seahorses", "Seals", "Sharks", "Skylarks", "Sloths",
    "Sparrows", "Squirrels", "Starlings", "Stingrays", "Stoats", "Storks", "Swallows", "Swans",
    "Swifts", "Tapirs", "Terns", "Terriers", "Tigers", "Tortoises", "Toucans", "Turtles",
    "Unicorns", "Vipers", "Voles", "Wallabies", "Walruses", "Wasps", "Weasels", "Whales",
    "Wildcats", "Wolverines", "Wolves", "Wombats", "Woodpeckers", "Wrens", "Yaks", "Zebras",
];
