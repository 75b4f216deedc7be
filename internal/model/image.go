package model

import (
	"encoding/base64"
	"maps"
	"path"
	"slices"
	"strings"
)

// Image is a file that a page shows. Results hold it, so that a site can be built far from the docs.
type Image struct {
	Type string `json:"type"`
	Data []byte `json:"data"`
}

var imageTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif",
	".webp": "image/webp", ".avif": "image/avif", ".svg": "image/svg+xml",
}

// ImageType gives the media type for a file's name, or nothing if it is no image's.
func ImageType(name string) string { return imageTypes[strings.ToLower(path.Ext(name))] }

// Address gives the image as a data URL, or nothing if its type is no image's.
func (i Image) Address() string {
	if !slices.Contains(slices.Collect(maps.Values(imageTypes)), i.Type) {
		return ""
	}
	return "data:" + i.Type + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}
