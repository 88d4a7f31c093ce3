package io.github.cuckooguard.examples.shop;

import java.net.URI;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/products")
class ProductController {
    private final ProductRepository products;

    record NewProduct(@Nullable String name) {}

    ProductController(ProductRepository products) {
        this.products = products;
    }

    @GetMapping("/{id}")
    ResponseEntity<Product> find(@PathVariable long id) {
        return ResponseEntity.of(products.findById(id));
    }

    @PostMapping
    ResponseEntity<?> create(@RequestBody NewProduct request) {
        String name = request.name();
        if (name == null || name.isBlank() || name.length() > 255) {
            String problem = "Give a \"name\" of 1 to 255 characters.";
            return ResponseEntity.of(ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, problem))
                    .build();
        }
        Product saved = products.save(new Product(name));
        return ResponseEntity.created(URI.create("/products/" + saved.getId())).body(saved);
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable long id) {
        products.deleteById(id);
    }
}
